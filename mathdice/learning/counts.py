"""A class's tallies by child and fact, added up in the ways that advice needs."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from mathdice.learning.ladder import FACTS, FAMILIES, Family, family_of
from mathdice.learning.tally import Tally, total
from mathdice.rules.ways import Way


class Part(NamedTuple):
    """A family's facts of one number of dice."""

    family: Family
    dice: int


_PARTS = {fact: Part(family_of(fact), len(fact)) for fact in FACTS}


class Counts:
    """Everything is kept in a fixed order, so that ties never depend on the order of the rows."""

    def __init__(self, tallies: Mapping[tuple[int, Way], Tally]) -> None:
        self._facts: dict[Way, list[Tally]] = {fact: [] for fact in FACTS}
        parts: dict[Part, dict[int, list[Tally]]] = {part: {} for part in _PARTS.values()}
        for (child, fact), tally in sorted(tallies.items()):
            if fact not in _PARTS:
                raise ValueError(f"{fact} is not one of the facts, with its terms ascending")
            if not 0 <= tally.found <= tally.chances:
                raise ValueError(f"{fact} cannot be found {tally.found} times in {tally.chances} chances")
            if tally.chances:
                self._facts[fact].append(tally)
                parts[_PARTS[fact]].setdefault(child, []).append(tally)
        self.parts = {part: _totals(children) for part, children in parts.items() if children}
        self.families = {family: total(self.by_child(family).values()) for family in FAMILIES.values()}
        self.children = tuple(sorted({child for children in parts.values() for child in children}))

    def by_child(self, family: Family) -> dict[int, Tally]:
        children: dict[int, list[Tally]] = {}
        for dice in self.dice_of(family):
            for child, tally in self.parts[Part(family, dice)].items():
                children.setdefault(child, []).append(tally)
        return _totals(children)

    def by_fact(self, family: Family) -> dict[Way, Tally]:
        """Every fact of the family, met or not."""
        return {fact: total(self._facts[fact]) for fact in FACTS if _PARTS[fact].family is family}

    def dice_of(self, family: Family) -> list[int]:
        return [part.dice for part in self.parts if part.family is family]

    def others(self, family: Family, dice: Collection[int] = (1, 2, 3)) -> tuple[Tally, tuple[int, ...]]:
        """The other families' sums of so many dice, and the numbers of dice that they really had."""
        others = [part for part in self.parts if part.family is not family and part.dice in dice]
        tally = total(tally for part in others for tally in self.parts[part].values())
        return tally, tuple(sorted({part.dice for part in others}))


def _totals(children: dict[int, list[Tally]]) -> dict[int, Tally]:
    return {child: total(children[child]) for child in sorted(children)}
