"""A class's tallies by child and fact, added up in the ways that advice needs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TypeVar

from mathdice.learning.ladder import FAMILIES, Family, family_of
from mathdice.learning.tally import Tally, total
from mathdice.rules.ways import Way

_Key = TypeVar("_Key")
Tallies = Mapping[tuple[int, Way], Tally]  # by (child's id, attributed fact)


class Counts:
    """Everything is kept in a fixed order, so that ties never depend on the order of the rows."""

    def __init__(self, *sources: Tallies) -> None:
        rows = [(*key, tally) for tallies in sources for key, tally in tallies.items() if tally.chances]
        self._children: dict[Family, dict[int, Tally]] = defaultdict(dict)
        cells = _totals(((family_of(fact), child), tally) for child, fact, tally in rows)
        for (family, child), tally in cells.items():
            self._children[family][child] = tally
        self.families = [family for family in FAMILIES.values() if family in self._children]  # those met

    def of(self, families: Iterable[Family]) -> Tally:
        return total(self.by_child(families).values())

    def by_child(self, families: Iterable[Family]) -> dict[int, Tally]:
        return dict(sorted(_totals(pair for one in families for pair in self._children[one].items()).items()))


def _totals(pairs: Iterable[tuple[_Key, Tally]]) -> dict[_Key, Tally]:
    groups = defaultdict(list)
    for key, tally in pairs:
        groups[key].append(tally)
    return {key: total(tallies) for key, tallies in groups.items()}
