"""The curriculum lines that the game practises; docs/teach-next.md says how much of each."""

from enum import StrEnum

from mathdice.learning.ladder import FAMILIES, Family


class Line(StrEnum):
    """Common Core's lines have their codes as values. England's have no codes."""

    PAIRS_WITHIN_TEN = "K.OA.3"
    ANY_ORDER = "1.OA.3"
    COUNTING_TO_ADD = "1.OA.5"
    STRATEGIES_IN_PART = "1.OA.6"
    YEAR_1_NUMBER_BONDS = "year_1_number_bonds"
    YEAR_2_THREE_NUMBERS = "year_2_three_numbers"


COMMON_CORE = (Line.PAIRS_WITHIN_TEN, Line.ANY_ORDER, Line.COUNTING_TO_ADD, Line.STRATEGIES_IN_PART)
ENGLAND = (Line.YEAR_1_NUMBER_BONDS, Line.YEAR_2_THREE_NUMBERS)

_PAIRS = {FAMILIES["counting_on"], FAMILIES["doubles"], FAMILIES["near_doubles"], FAMILIES["pairs_to_ten"]}
_FAMILIES = {
    Line.PAIRS_WITHIN_TEN: _PAIRS,
    Line.ANY_ORDER: {FAMILIES["counting_on"], FAMILIES["three_dice"], FAMILIES["making_ten_first"]},
    Line.COUNTING_TO_ADD: {FAMILIES["counting_on"]},
    Line.STRATEGIES_IN_PART: _PAIRS | {FAMILIES["crossing_ten"], FAMILIES["making_ten_first"]},
    Line.YEAR_1_NUMBER_BONDS: _PAIRS | {FAMILIES["crossing_ten"]},
    Line.YEAR_2_THREE_NUMBERS: {
        FAMILIES["crossing_ten"],
        FAMILIES["three_dice"],
        FAMILIES["making_ten_first"],
    },
}


def lines_of(family: Family) -> tuple[Line, ...]:
    """Empty for reading a die, which is not addition."""
    return tuple(line for line in Line if family in _FAMILIES[line])
