"""How many finds to expect in a family, from the same children's other sums; see docs/methods.md."""

from collections.abc import Mapping
from math import sqrt
from typing import NamedTuple

from mathdice.learning.tally import Tally, total


class Shortfall(NamedTuple):
    finds: float  # fewer than expected
    chances: int  # in the family, of the children who could be compared
    variance: float

    @property
    def deviations(self) -> float:
        return (self.finds - 0.5) / sqrt(self.variance) if self.variance else 0  # finds are whole numbers


def shortfall(family: Mapping[int, Tally], others: Mapping[int, Tally]) -> Shortfall:
    """The Mantel-Haenszel test. Each child is compared with themselves, so it is no matter who met what."""
    finds = variance = 0.0
    chances = 0
    for child in sorted(family.keys() & others.keys()):
        own, both = family[child], total((family[child], others[child]))
        rate = both.found / both.chances
        finds += own.chances * rate - own.found
        variance += own.chances * others[child].chances * rate * (1 - rate) / (both.chances - 1)
        chances += own.chances
    return Shortfall(finds, chances, variance)
