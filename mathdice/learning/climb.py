"""Class climb: one-seat games with practice dice, passed throws, and one goal for everybody."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from mathdice.learning.history import PastChance
from mathdice.learning.practice import practice_throw
from mathdice.rules.game import Game
from mathdice.rules.options import CENTENNIAL, Options, Overlooked
from mathdice.rules.ways import Dice

# Just under the pace of a simulated class that spots 60%, so that a weak class gets there too.
_SQUARES_PER_CHILD_MINUTE = 3.5
_GOAL_STEP = 5


@dataclass(frozen=True, slots=True)
class PassedThrow:
    """A throw in which a child overlooked something. It does not say who."""

    dice: Dice
    numbers: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class ClimbThrow:
    dice: Dice
    passed: int | None = None  # its place among the waiting throws, if it is one of them


def climb_options(options: Options = CENTENNIAL) -> Options:
    """Keep the dice and the track, and ask one question a throw, so that no sum is followed by a pass."""
    return replace(options, one_step=True, missed=Overlooked.OFF, protected=frozenset())


def climb_throw(
    rng: Random, game: Game, history: Sequence[PastChance], waiting: Sequence[PassedThrow]
) -> ClimbThrow:
    """The first waiting throw that holds the needed number, or else practice dice.

    `waiting` holds classmates' throws, oldest first. A chance on a passed throw is recorded as a claim.
    """
    # Never two in a row, or a long queue would crowd out the child's own practice.
    if not (history and history[-1].claim):
        for place, throw in enumerate(waiting):
            if game.needs(game.turn) in throw.numbers and len(throw.dice) == game.options.dice:
                return ClimbThrow(throw.dice, place)
    return ClimbThrow(practice_throw(rng, game, history))


def passed_throw(game: Game) -> PassedThrow | None:
    """What the latest throw offers to classmates, if its roller missed."""
    throw = game.throw
    return PassedThrow(throw.dice, throw.overlooked) if throw.overlooked else None


def shared_goal(children: int, minutes: int) -> int:
    """The squares for everybody to climb between them, as a round number."""
    if children < 1 or minutes < 1:
        raise ValueError(f"a climb needs at least one child and one minute, not {children} and {minutes}")
    return _GOAL_STEP * max(int(children * minutes * _SQUARES_PER_CHILD_MINUTE / _GOAL_STEP), 1)
