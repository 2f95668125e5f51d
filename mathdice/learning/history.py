"""A child's recorded play, as the rest of this package reads it."""

from dataclasses import dataclass

from mathdice.rules.measures import Outcome
from mathdice.rules.ways import Dice, Way, ways


@dataclass(frozen=True, slots=True)
class PastChance:
    unspent: Dice
    number: int
    outcome: Outcome
    claim: bool = False

    @property
    def ways(self) -> tuple[Way, ...]:
        return ways(self.unspent, self.number)
