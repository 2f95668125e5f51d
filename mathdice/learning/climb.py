"""Class climb: one-seat games with practice dice, passed throws, and one goal for everybody."""

from dataclasses import dataclass, replace

from mathdice.rules.game import Game, Phase
from mathdice.rules.options import CENTENNIAL, Options, Overlooked
from mathdice.rules.ways import Dice

# A little under a simulated class's pace, so that the goal falls shortly before the lesson ends.
_SQUARES_PER_CHILD_MINUTE = 4
_GOAL_STEP = 5


def climb_options(options: Options = CENTENNIAL) -> Options:
    """Keep the dice and the track, and ask one question a throw, so that no sum is followed by a pass."""
    return replace(options, one_step=True, missed=Overlooked.OFF, protected=frozenset())


@dataclass(frozen=True, slots=True)
class PassedThrow:
    """A throw in which a child overlooked something. It does not say who."""

    dice: Dice
    numbers: tuple[int, ...]

    def suits(self, game: Game) -> bool:
        """Whether this can be the next throw of a classmate's game."""
        ready = game.phase is Phase.ROLL and len(self.dice) == game.options.dice
        return ready and game.needs(game.turn) in self.numbers


def passed_throw(game: Game) -> PassedThrow | None:
    """What the latest throw offers to classmates, if its roller missed."""
    throw = game.throw
    return PassedThrow(throw.dice, throw.overlooked) if throw.overlooked else None


def shared_goal(children: int, minutes: int) -> int:
    """The squares for everybody to climb between them, as a round number."""
    if children < 1 or minutes < 1:
        raise ValueError(f"a climb needs at least one child and one minute, not {children} and {minutes}")
    return _GOAL_STEP * round(children * minutes * _SQUARES_PER_CHILD_MINUTE / _GOAL_STEP)
