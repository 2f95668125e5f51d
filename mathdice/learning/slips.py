"""What kind of slip a wrong try was. A kind is the likeliest reading of the text, never a certainty."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

from mathdice.rules.operations import Operation
from mathdice.rules.options import TRADITIONAL, Stage
from mathdice.rules.reading import Sum, read_sum
from mathdice.rules.verdicts import WRONG_TRIES, Verdict, judge
from mathdice.rules.ways import Dice


class Slip(StrEnum):
    ONE_OFF = "one_off"
    DIE_USED_TWICE = "die_used_twice"
    DIE_MISREAD = "die_misread"
    THIRD_DIE_LEFT_OUT = "third_die_left_out"
    SPENT_DIE = "spent_die"
    WRONG_WAY_ROUND = "wrong_way_round"
    ADDED_INSTEAD = "added_instead"
    NEIGHBOURING_MULTIPLE = "neighbouring_multiple"
    NO_TRY = "no_try"
    OTHER = "other"


def slips_of(
    wrong_tries: Sequence[str],
    dice: Dice,
    unspent: Dice,
    number: int,
    *,
    missed: bool,
    stage: Stage = TRADITIONAL,
) -> tuple[Slip, ...]:
    """The slips at one needed number: one for each wrong try, or NO_TRY for a miss without any."""
    if missed and not wrong_tries:
        return (Slip.NO_TRY,)
    return tuple(_slip(text, dice, unspent, number, stage) for text in wrong_tries)


def _slip(text: str, dice: Dice, unspent: Dice, number: int, stage: Stage) -> Slip:
    said = read_sum(text, stage.operations)
    if said is None or (verdict := judge(said, dice, unspent, number)) not in WRONG_TRIES:
        raise ValueError(f"{text!r} is not a wrong try at {number} with the dice {dice}")
    if verdict is Verdict.DIE_SPENT:
        return Slip.SPENT_DIE
    if verdict is Verdict.NOT_ON_DICE:
        return _not_on_dice(said.terms, dice)
    meant = number if said.total is None else said.total
    if said.operation is not Operation.ADD:
        return _not_adding(said, meant)
    short_by = meant - sum(said.terms)
    # First, because leaving out a 1 is also one off.
    if _without(unspent, said.terms) == [short_by]:
        return Slip.THIRD_DIE_LEFT_OUT
    return Slip.ONE_OFF if abs(short_by) == 1 else Slip.OTHER


def _not_adding(said: Sum, meant: int) -> Slip:
    if said.operation.result(said.terms[::-1]) == meant:
        return Slip.WRONG_WAY_ROUND
    if sum(said.terms) == meant:
        return Slip.ADDED_INSTEAD
    off_by = None if said.makes is None else abs(said.makes - meant)
    if said.operation is Operation.SUBTRACT:
        return Slip.ONE_OFF if off_by == 1 else Slip.OTHER
    one_more_time = said.terms if said.operation is Operation.MULTIPLY else (1,)
    return Slip.NEIGHBOURING_MULTIPLE if off_by in one_more_time else Slip.OTHER


def _not_on_dice(terms: Dice, dice: Dice) -> Slip:
    if set(terms) <= set(dice):
        return Slip.DIE_USED_TWICE
    strays, unused = _without(terms, dice), _without(dice, terms)
    # A stray that is the other two dice added, as in 7+2 for 6, 1 and 2, was read rightly.
    if len(strays) > 1 or strays[0] == sum(unused):
        return Slip.OTHER
    return Slip.DIE_MISREAD if any(abs(strays[0] - die) == 1 for die in unused) else Slip.OTHER


def _without(values: Dice, taken: Dice) -> list[int]:
    return list((Counter(values) - Counter(taken)).elements())
