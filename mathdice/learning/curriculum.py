"""The curriculum lines that the game practises; docs/teach-next.md says how much of each."""

from enum import StrEnum

from mathdice.learning.families import Family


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

_PAIRS = {Family.COUNTING_ON, Family.DOUBLES, Family.NEAR_DOUBLES, Family.PAIRS_TO_TEN}
_FAMILIES = {
    Line.PAIRS_WITHIN_TEN: _PAIRS,
    Line.ANY_ORDER: {Family.COUNTING_ON, Family.THREE_DICE, Family.MAKING_TEN_FIRST},
    Line.COUNTING_TO_ADD: {Family.COUNTING_ON},
    Line.STRATEGIES_IN_PART: _PAIRS | {Family.CROSSING_TEN, Family.MAKING_TEN_FIRST},
    Line.YEAR_1_NUMBER_BONDS: _PAIRS | {Family.CROSSING_TEN},
    Line.YEAR_2_THREE_NUMBERS: {Family.CROSSING_TEN, Family.THREE_DICE, Family.MAKING_TEN_FIRST},
}


def lines_of(family: Family) -> tuple[Line, ...]:
    """Empty for reading a die, which is not addition."""
    return tuple(line for line in Line if family in _FAMILIES[line])
