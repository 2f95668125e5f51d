from collections import Counter
from math import log
from random import Random

import pytest
from mathdice.learning.facts import attributed_way

from mathdice.demo.made_up import made_up_child, play
from mathdice.learning.ladder import Family, family_of
from mathdice.learning.slips import Slip, slips_of
from mathdice.rules.actions import End
from mathdice.rules.game import Game, Phase
from mathdice.rules.measures import Outcome, outcome
from mathdice.rules.options import CENTENNIAL, MARTINETTI, Options, Overlooked
from mathdice.rules.record import replay
from mathdice.rules.verdicts import Verdict


def moves(child, options=CENTENNIAL, games=1):
    random = Random(1)
    return [move for _ in range(games) for _, move in play(Game(options, (0, 0)), [child] * 2, random)]


@pytest.mark.parametrize(
    "options", [CENTENNIAL, MARTINETTI, Options(dice=2, one_step=True, missed=Overlooked.AWARD, top=6)]
)
def test_the_actions_replay_to_a_win(options):
    game = Game(options, (0, 0, 0))
    result = replay(game, [action for action, _ in play(game, [made_up_child()] * 3, Random(1))])
    assert result["winners"]
    assert Verdict.REFUSED not in result["verdicts"]


def test_the_same_seed_plays_the_same_game():
    assert moves(made_up_child()) == moves(made_up_child())


def test_accuracy_follows_the_rates_in_spite_of_wrong_tries():
    chances, found = Counter(), Counter()
    for move in moves(made_up_child(lower={Family.COUNTING_ON: 0.30}), games=100):
        if (answer := move.answer) and len(answer.ways) == 1:
            family = family_of(attributed_way(answer.unspent, answer.number))
            chances[family] += 1
            found[family] += outcome(answer, hinted=False) is Outcome.FOUND
    rates = {Family.READING_A_DIE: 0.95, Family.NEAR_DOUBLES: 0.85, Family.COUNTING_ON: 0.55}
    for family, rate in (rates | {Family.THREE_DICE: 0.70}).items():
        assert found[family] / chances[family] == pytest.approx(rate, abs=0.04)


def test_children_make_every_named_kind_of_slip():
    slips = {
        slip
        for move in moves(made_up_child((0.7, 0.5, 0.3)), MARTINETTI, games=20)
        if (answer := move.answer)
        for slip in slips_of(
            answer.wrong_tries, move.game.throw.dice, answer.unspent, answer.number, missed=answer.missed
        )
    }
    assert slips >= set(Slip) - {Slip.OTHER}


def test_a_game_that_nobody_can_win_is_ended():
    *_, (action, move) = play(Game(CENTENNIAL, (0,)), [made_up_child((0, 0, 0))], Random(1))
    assert (action, move.game.phase, move.game.winners) == (End(), Phase.OVER, ())


def test_getting_better_multiplies_the_odds():
    child = made_up_child((0.5, 0.5, 0.2))
    assert child.better_by(log(4)).spots[1, 2, 3] == pytest.approx(0.5)
    pairs_only = child.better_by(log(4), dice=2).spots
    assert (pairs_only[4,], pairs_only[4, 5]) == pytest.approx((0.5, 0.8))
