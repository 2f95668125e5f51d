from dataclasses import replace
from random import Random
from statistics import mean

import pytest

from mathdice.learning.even_race import even_race_throw
from mathdice.learning.history import PastChance
from mathdice.learning.levels import Level, SeatRecord
from mathdice.rules.game import Game
from mathdice.rules.measures import Outcome
from mathdice.rules.options import CENTENNIAL
from mathdice.rules.ways import ways
from simulation.races import first_now_spots, known, win_shares

STRONG_THEN_WEAK = [SeatRecord(level=Level.CONFIDENT), SeatRecord(level=Level.STARTING)]
GAME = Game(CENTENNIAL, (7, 7))


def holds_a_move(game, records):
    rng = Random(1)
    return mean(bool(ways(even_race_throw(rng, game, records), game.needs(game.turn))) for _ in range(400))


@pytest.mark.parametrize("rates", [(0.6, 0.95), (0.65, 0.8, 0.95)])
def test_everybody_has_about_the_same_chance(rates):
    shares = win_shares(Random(1), known(*rates), games=40)
    assert shares == pytest.approx([1 / len(rates)] * len(rates), abs=0.2)


def test_spotting_more_still_helps():
    worse, better = (
        win_shares(Random(1), first_now_spots(rate, known(0.6, 0.95)), 20)[0] for rate in (0.45, 0.8)
    )
    assert better > worse + 0.3


def test_the_stronger_newcomer_gets_fewer_moves():
    assert (
        holds_a_move(GAME, STRONG_THEN_WEAK)
        < 0.5
        < 0.7
        < holds_a_move(replace(GAME, turn=1), STRONG_THEN_WEAK)
    )


def test_the_dice_do_not_follow_who_is_ahead():
    ahead, behind = (replace(GAME, steps=(7, other)) for other in (0, 20))
    assert holds_a_move(ahead, STRONG_THEN_WEAK) == holds_a_move(behind, STRONG_THEN_WEAK)


def test_a_seat_that_was_left_slows_nobody():
    assert holds_a_move(replace(GAME, away=frozenset({1})), STRONG_THEN_WEAK) > 0.7


def test_a_seat_that_cannot_claim_gets_more_moves():
    protected = replace(GAME, options=replace(CENTENNIAL, protected=frozenset({1})))
    assert holds_a_move(protected, STRONG_THEN_WEAK) > holds_a_move(GAME, STRONG_THEN_WEAK) + 0.05


def test_a_child_who_finds_nothing_does_not_stop_the_others():
    lost = SeatRecord([PastChance((3, 5, 6), 8, Outcome.MISSED)] * 200)
    assert holds_a_move(GAME, [SeatRecord(), lost]) > 0.1


def test_every_seat_needs_a_record():
    with pytest.raises(ValueError, match="2 seats"):
        even_race_throw(Random(1), GAME, [SeatRecord()])
