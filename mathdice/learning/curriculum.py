"""The curriculum lines that each family practises, in part or whole; docs/ladder.md lists them."""

from collections.abc import Iterable

from mathdice.learning.ladder import FAMILIES, Family, families_at


def _at(*stages: int, without: Iterable[str] = ()) -> set[Family]:
    return {family for stage in stages for family in families_at(stage)} - _only(*without)


def _only(*keys: str) -> set[Family]:
    return {FAMILIES[key] for key in keys}


# By code. A line leaves out those of its stage's families that its text does not cover.
COMMON_CORE = {
    "K.CC.5": _at(1),
    "K.OA.3": _at(3),
    "K.OA.4": _at(4),
    "K.OA.5": _at(2) | _only("taking_within_five"),
    "1.OA.2": _at(6),
    "1.OA.4": _at(5),
    "2.OA.2": _at(7, 8),
    "3.OA.7": _at(11),
}
ENGLAND = {
    "1NF-1": _at(3),
    "1AS-1": _at(4),
    "2NF-1": _at(5),
    "2AS-1": _at(7),
    "2MD-1": _only("twos", "fives", "tens"),
    "3NF-1": _at(8),
    "3NF-2": _at(10, without=("threes", "dividing_threes"))
    | _only("dividing_twos", "dividing_fives", "dividing_tens"),
    "4NF-1": _at(12),
}
AUSTRALIA = {
    "AC9MFN02": _at(1),
    "AC9M2A02": _at(7),
    "AC9M3A03": _at(10, without=("eights", "dividing_eights")),
}
LINES = COMMON_CORE | ENGLAND | AUSTRALIA


def lines_of(family: Family) -> tuple[str, ...]:
    return tuple(line for line, families in LINES.items() if family in families)
