from random import Random
from statistics import mean

import pytest

from mathdice.learning.computer import Level, computer_action
from mathdice.rules.actions import Pass, Roll, Say
from mathdice.rules.engine import apply
from mathdice.rules.game import Game, Phase
from mathdice.rules.options import CENTENNIAL, PRESETS
from mathdice.rules.verdicts import Verdict
from mathdice.rules.ways import FACES

ONE_DIE, TWO_DICE, THREE_DICE = (6, 1, 1), (2, 4, 5), (1, 2, 3)


def finds_six(level, dice):
    rng, game = Random(1), apply(Game(CENTENNIAL, (5,)), Roll(0, dice)).game
    return mean(isinstance(computer_action(rng, game, 0, level), Say) for _ in range(1000))


@pytest.mark.parametrize("level", Level)
def test_harder_sums_are_overlooked_more_often(level):
    assert 1 > finds_six(level, ONE_DIE) > finds_six(level, TWO_DICE) > finds_six(level, THREE_DICE) > 0


@pytest.mark.parametrize("dice", [ONE_DIE, TWO_DICE, THREE_DICE])
def test_a_higher_level_overlooks_less(dice):
    assert finds_six(Level.STARTING, dice) < finds_six(Level.GROWING, dice) < finds_six(Level.CONFIDENT, dice)


@pytest.mark.parametrize("options", PRESETS.values())
def test_computers_finish_a_game_without_a_wrong_sum(options):
    rng, game, verdicts = Random(1), Game(options, (0, 0, 0)), set()
    while game.phase is not Phase.OVER:
        if game.phase is Phase.ROLL:
            game = apply(game, Roll(game.turn, tuple(rng.choices(FACES, k=3)))).game
        seat = game.waiting_for[0]
        move = apply(game, computer_action(rng, game, seat, list(Level)[seat]))
        assert move.verdict is not Verdict.REFUSED
        game = move.game
        verdicts.add(move.verdict)
    assert verdicts == {Verdict.CORRECT, Verdict.MISSED, Verdict.RIGHT_PASS}


def test_a_computer_claims_its_own_number():
    game = apply(apply(Game(CENTENNIAL, (8, 9)), Roll(0, (1, 5, 4))).game, Pass(0)).game
    assert computer_action(Random(1), game, 1, Level.CONFIDENT) == Say(1, "1+4+5")


def test_a_seat_without_a_look_has_no_action():
    with pytest.raises(ValueError, match="no open look"):
        computer_action(Random(1), Game(CENTENNIAL, (0,)), 0, Level.GROWING)
