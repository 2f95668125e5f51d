"""What was chosen for a game, and for a lesson's tables."""

from dataclasses import dataclass, field

from mathdice.learning.families import Family
from mathdice.learning.throws import DiceSource
from mathdice.rules.options import Options
from mathdice.rules.record import Json, read_options, write_options


@dataclass(frozen=True, slots=True)
class Setup:
    options: Options = field(default_factory=Options)
    dice_source: DiceSource = DiceSource.FAIR
    focus: Family | None = None  # for practice dice
    climb_id: int | None = None


@dataclass(frozen=True, slots=True)
class Plan:
    setup: Setup
    size: int


def write_plan(plan: Plan) -> Json:
    setup = plan.setup
    return {
        "rules": write_options(setup.options),
        "dice": setup.dice_source,
        "climb": setup.climb_id,
        "size": plan.size,
    }


def read_plan(plan: Json) -> Plan:
    return Plan(
        Setup(read_options(plan["rules"]), DiceSource(plan["dice"]), climb_id=plan["climb"]), plan["size"]
    )
