"""Where throws come from; and every throw, sorted by what it offers a child who needs some number."""

from collections import defaultdict
from enum import StrEnum
from functools import cache
from itertools import product
from random import Random

from mathdice.learning.facts import attributed_way
from mathdice.rules.ways import FACES, Dice, Way, ways


class DiceSource(StrEnum):
    FAIR = "fair"
    PRACTICE = "practice"
    EVEN = "even"
    CLIMB = "climb"


@cache
def facts_making(dice: int, number: int) -> tuple[Way, ...]:
    return tuple(sorted({fact_of(throw, number) for throw in product(FACES, repeat=dice)} - {()}))


@cache
def throws_holding(dice: int, fact: Way, next_number: int) -> dict[Way, list[Dice]]:
    """The throws that ask for the fact, by the fact that makes the next number, or () if none does.

    Every order of the dice is there, so that a die's place gives nothing away.
    """
    throws = defaultdict(list)
    for throw in product(FACES, repeat=dice):
        if fact_of(throw, sum(fact)) == fact:
            throws[fact_of(throw, next_number)].append(throw)
    return dict(throws)


def spoil(rng: Random, throw: Dice, number: int) -> Dice:
    """A throw that cannot make the number, yet looks as like this one as can be."""
    return rng.choice(_nearest_without_a_move(throw, number))


@cache
def _nearest_without_a_move(throw: Dice, number: int) -> list[Dice]:
    by_distance = defaultdict(list)
    for other in product(FACES, repeat=len(throw)):
        if not ways(other, number):
            by_distance[sum(abs(new - old) for new, old in zip(other, throw, strict=True))].append(other)
    return by_distance[min(by_distance)]


@cache
def fact_of(throw: Dice, number: int) -> Way:
    """The fact that the throw asks for, or () if it holds no move."""
    return attributed_way(throw, number) if ways(throw, number) else ()
