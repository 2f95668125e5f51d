"""What was chosen for a game, and for a lesson's tables."""

from dataclasses import dataclass, field, replace

from mathdice.learning import routes
from mathdice.learning.ladder import Family
from mathdice.learning.throws import DiceSource
from mathdice.rules.options import Options
from mathdice.rules.record import Json, read_options, write_options


@dataclass(frozen=True, slots=True)
class Setup:
    options: Options = field(default_factory=Options)
    dice_source: DiceSource = DiceSource.FAIR
    focus: Family | None = None
    goal_id: int | None = None
    mountain: int | None = None  # a finished one, to be climbed again

    def renewed(self) -> "Setup":
        """For the next game. The older ways with picked dice go on as the ladder's."""
        if self.dice_source.is_random:
            return self
        if self.dice_source.climbing:
            return replace(CLIMB, goal_id=self.goal_id, focus=self.focus, mountain=self.mountain)
        return RACE


CLIMB, RACE = Setup(routes.CLIMB, DiceSource.LADDER), Setup(routes.RACE, DiceSource.RACE)
WAYS = {"climb": CLIMB, "race": RACE, "fair": Setup()}  # as forms name them


@dataclass(frozen=True, slots=True)
class Plan:
    setup: Setup
    size: int
    in_groups: bool = False  # the teacher's kept groups sit together


def write_plan(plan: Plan) -> Json:
    setup = plan.setup
    return {
        "rules": write_options(setup.options),
        "dice": setup.dice_source,
        "climb": setup.goal_id,
        "size": plan.size,
        "in_groups": plan.in_groups,
    }


def read_plan(plan: Json) -> Plan:
    return Plan(
        Setup(read_options(plan["rules"]), DiceSource(plan["dice"]), goal_id=plan["climb"]).renewed(),
        plan["size"],
        plan.get("in_groups", False),
    )
