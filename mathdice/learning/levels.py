"""How often a player spots a number, judged from a level and from their record."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from mathdice.learning.history import PastChance
from mathdice.learning.throws import fact_of
from mathdice.rules.measures import Outcome

# A history runs from oldest to newest. The pickers read only this many of its latest chances.
HISTORY_LENGTH = 200

# The share of chances spotted when the shortest way takes one, two and three dice.
Spotting = tuple[float, ...]

_LEVEL_COUNTS_AS = 8  # chances
_OVERALL_COUNTS_AS = 12


class Level(StrEnum):
    STARTING = "starting"
    GROWING = "growing"
    CONFIDENT = "confident"


SPOTTING: dict[Level, Spotting] = {
    Level.STARTING: (0.80, 0.60, 0.45),
    Level.GROWING: (0.92, 0.80, 0.65),
    Level.CONFIDENT: (0.98, 0.95, 0.88),
}


@dataclass(frozen=True, slots=True)
class SeatRecord:
    """What is known of whoever sits in a seat. Adults and computers have a level and no history."""

    history: Sequence[PastChance] = ()
    level: Level = Level.GROWING


def spotting(record: SeatRecord) -> Spotting:
    """How often the player moves on a chance, with or without a hint or a wrong try."""
    chances, moves = [0, 0, 0], [0, 0, 0]
    missed = Outcome.MISSED
    for chance in record.history[-HISTORY_LENGTH:]:
        if not chance.claim:  # a claimant has been told that there is a way
            size = len(fact_of(chance.unspent, chance.number)) - 1
            chances[size] += 1
            moves[size] += chance.outcome is not missed
    # Sums of a size seldom met are judged by how far the whole record stands from the level.
    level = SPOTTING[record.level]
    expected = sum(count * rate for count, rate in zip(chances, level, strict=True))
    shift = (sum(moves) - expected) / (sum(chances) + _LEVEL_COUNTS_AS)
    guesses = (min(max(rate + shift, 0.05), 1) for rate in level)
    return tuple(
        (moved + _OVERALL_COUNTS_AS * guess) / (count + _OVERALL_COUNTS_AS)
        for moved, count, guess in zip(moves, chances, guesses, strict=True)
    )
