"""Finds out of chances."""

from collections.abc import Iterable
from typing import NamedTuple


class Tally(NamedTuple):
    """`found` is as in accuracy: with no hint, and no wrong try before it."""

    found: int
    chances: int

    @property
    def not_found(self) -> int:
        return self.chances - self.found


def total(tallies: Iterable[Tally]) -> Tally:
    found = chances = 0
    for tally in tallies:
        found += tally.found
        chances += tally.chances
    return Tally(found, chances)
