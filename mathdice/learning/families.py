"""The families of facts that a teacher teaches. Each fact is in exactly one."""

from enum import StrEnum

from mathdice.rules.ways import Way, ways


class Family(StrEnum):
    """In the order in which they are usually taught."""

    READING_A_DIE = "reading_a_die"
    COUNTING_ON = "counting_on"
    DOUBLES = "doubles"
    NEAR_DOUBLES = "near_doubles"
    PAIRS_TO_TEN = "pairs_to_ten"
    CROSSING_TEN = "crossing_ten"
    THREE_DICE = "three_dice"
    MAKING_TEN_FIRST = "making_ten_first"


def family_of(way: Way) -> Family:
    """The terms may be in any order."""
    if len(way) == 1:
        return Family.READING_A_DIE
    return _pair_family(min(way), max(way)) if len(way) == 2 else _triple_family(way)


def _pair_family(low: int, high: int) -> Family:
    # Before doubles: without 5+5 this family would be 4+6 alone.
    if low + high == 10:
        return Family.PAIRS_TO_TEN
    if low == high:
        return Family.DOUBLES
    if low + high > 10:
        return Family.CROSSING_TEN
    if low > 2 and high - low <= 2:
        return Family.NEAR_DOUBLES
    # 3+6 fits no family exactly; counting on from the 6 is the nearest.
    return Family.COUNTING_ON


def _triple_family(way: Way) -> Family:
    if sum(way) <= 10:
        return Family.THREE_DICE
    return Family.MAKING_TEN_FIRST if ways(way, 10) else Family.CROSSING_TEN
