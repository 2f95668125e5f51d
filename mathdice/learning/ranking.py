"""Allowing for how few chances a figure rests on."""

from collections.abc import Mapping
from typing import TypeVar

THIN_BELOW = 3
_BENEFIT_OF_DOUBT = 10

Key = TypeVar("Key")


def is_thin(chances: int) -> bool:
    """Whether a figure has too few chances to be coloured as good or bad."""
    return chances < THIN_BELOW


def most_missed(counts: Mapping[Key, tuple[int, int]]) -> list[Key]:
    """Every key with a miss, worst first, from its (misses, chances). Ties keep their order.

    Each is ranked as if it had ten more chances, all found, so 5 of 16 comes before 1 of 1.
    """
    rates = {
        key: misses / (chances + _BENEFIT_OF_DOUBT) for key, (misses, chances) in counts.items() if misses
    }
    return sorted(rates, key=lambda key: -rates[key])
