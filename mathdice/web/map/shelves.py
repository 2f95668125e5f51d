"""The shelves of a child's collection. Each fact has one for good, so a full shelf stays full."""

from collections.abc import Collection
from typing import NamedTuple

from mathdice.learning.ladder import FACTS, stage_of
from mathdice.rules.operations import Operation
from mathdice.rules.options import TRADITIONAL
from mathdice.rules.ways import Way

_TABLES = (12, 11, 2, 10, 5, 0, 1, 3, 4, 8, 6, 7, 9)  # a product is in the first that it can be


class Shelf(NamedTuple):
    sign: str  # none for the totals of six-sided dice
    number: int


def _shelf_of(fact: Way) -> Shelf:
    if fact.operation is Operation.MULTIPLY:
        return Shelf(fact.operation.sign, min(fact, key=_TABLES.index))
    if fact.operation is Operation.ADD and TRADITIONAL.could_show(fact):
        return Shelf("", fact.total)
    return Shelf(fact.operation.sign, 0 if fact.operation is Operation.ADD and 0 in fact else fact[-1])


_SHELVES = {
    shelf: [fact for fact in FACTS if _shelf_of(fact) == shelf]
    for shelf in sorted(set(map(_shelf_of, FACTS)))
}


def shelves_for(collected: Collection[Way]) -> dict[Shelf, list[Way]]:
    """Those that the child has begun, the newest sign first. Until there is a sign, all from 1 to 12."""
    begun = set(map(_shelf_of, collected))
    if not any(shelf.sign for shelf in begun):
        return {shelf: facts for shelf, facts in _SHELVES.items() if not shelf.sign}
    reached = {_shelf_of(fact).sign: stage_of(fact) for fact in sorted(collected, key=stage_of)}
    return {shelf: _SHELVES[shelf] for shelf in sorted(begun, key=lambda one: (-reached[one.sign], one))}
