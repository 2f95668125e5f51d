from dataclasses import replace
from random import Random
from statistics import mean

import pytest

from mathdice.learning.duration import (
    PASS_SECONDS,
    SUM_SECONDS,
    THROW_SECONDS,
    USUAL_SPOTTING,
    likely_minutes,
)
from mathdice.rules.actions import Pass, Roll, Say
from mathdice.rules.engine import apply
from mathdice.rules.game import Game, Phase
from mathdice.rules.options import CENTENNIAL, MARTINETTI, Overlooked
from mathdice.rules.ways import FACES, write_way

SHORT = replace(CENTENNIAL, way_back=False)
GENTLE = replace(CENTENNIAL, top=6)


def seconds_to_play(rng, options, seats):
    game, seconds = Game(options, (0,) * seats), 0
    while game.phase is not Phase.OVER:
        seat = game.waiting_for[0]
        if not (look := game.look(seat)):
            action, taken = Roll(seat, tuple(rng.choices(FACES, k=options.dice))), THROW_SECONDS
        elif (found := game.ways_for(seat, look.unspent)) and rng.random() < USUAL_SPOTTING:
            action, taken = Say(seat, write_way(found[0])), SUM_SECONDS
        else:
            action, taken = Pass(seat), PASS_SECONDS
        game, seconds = apply(game, action).game, seconds + taken
    return seconds


@pytest.mark.parametrize(
    ("options", "seats"),
    [
        (CENTENNIAL, 1),
        (CENTENNIAL, 4),
        (CENTENNIAL, 8),
        (SHORT, 4),
        (GENTLE, 4),
        (MARTINETTI, 2),
        (replace(SHORT, missed=Overlooked.AWARD), 6),
        (replace(GENTLE, dice=2, one_step=True, roll_again=True), 3),
    ],
)
def test_the_estimate_agrees_with_games_played_through_the_engine(options, seats):
    rng = Random(1)
    played = mean(seconds_to_play(rng, options, seats) for _ in range(50)) / 60
    assert likely_minutes(options, seats) == pytest.approx(played, rel=0.1, abs=1)


def test_longer_tracks_and_larger_tables_take_longer():
    for seats in range(1, 9):
        assert (
            likely_minutes(GENTLE, seats) < likely_minutes(SHORT, seats) < likely_minutes(CENTENNIAL, seats)
        )
    by_seats = [likely_minutes(CENTENNIAL, seats) for seats in range(1, 9)]
    assert by_seats == sorted(set(by_seats))


def test_the_shortest_game_takes_a_minute():
    assert likely_minutes(replace(CENTENNIAL, top=1), 1) == 1


@pytest.mark.parametrize("seats", [0, 9])
def test_an_impossible_table_is_refused(seats):
    with pytest.raises(ValueError, match="1 to 8 seats"):
        likely_minutes(CENTENNIAL, seats)
