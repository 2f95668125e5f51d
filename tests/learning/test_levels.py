import pytest

from mathdice.learning.history import PastChance
from mathdice.learning.levels import HISTORY_LENGTH, SPOTTING, Level, SeatRecord, spotting
from mathdice.rules.measures import Outcome


def pairs(outcome, count, claim=False):
    return [PastChance((3, 5, 6), 8, outcome, claim)] * count


@pytest.mark.parametrize("level", Level)
def test_a_newcomer_is_taken_at_their_level(level):
    assert spotting(SeatRecord(level=level)) == pytest.approx(SPOTTING[level])


@pytest.mark.parametrize("level", Level)
def test_a_record_outweighs_the_level(level):
    history = pairs(Outcome.FOUND, 30) + pairs(Outcome.MISSED, 30)
    assert spotting(SeatRecord(history, level))[1] == pytest.approx(0.5, abs=0.03)


def test_a_move_made_with_a_hint_is_still_a_move():
    assert spotting(SeatRecord(pairs(Outcome.FOUND_WITH_HINT, 9))) == spotting(
        SeatRecord(pairs(Outcome.FOUND, 9))
    )


def test_claims_and_old_chances_are_left_out():
    history = pairs(Outcome.MISSED, 50) + pairs(Outcome.MISSED, HISTORY_LENGTH, claim=True)
    assert spotting(SeatRecord(history)) == spotting(SeatRecord())
