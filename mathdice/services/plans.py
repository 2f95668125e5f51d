"""What was chosen for a game, and for a lesson's tables."""

from dataclasses import dataclass, field

from mathdice.rules.options import Options
from mathdice.rules.record import Json, read_options, write_options
from mathdice.storage.games import DiceSource


@dataclass(frozen=True, slots=True)
class Setup:
    options: Options = field(default_factory=Options)
    dice_source: DiceSource = DiceSource.FAIR


@dataclass(frozen=True, slots=True)
class Plan:
    setup: Setup
    size: int


def write_plan(plan: Plan) -> Json:
    return {"rules": write_options(plan.setup.options), "dice": plan.setup.dice_source, "size": plan.size}


def read_plan(plan: Json) -> Plan:
    return Plan(Setup(read_options(plan["rules"]), DiceSource(plan["dice"])), plan["size"])
