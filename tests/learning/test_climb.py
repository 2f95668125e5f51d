from random import Random

import pytest

from mathdice.learning.climb import (
    ClimbThrow,
    PassedThrow,
    climb_options,
    climb_throw,
    passed_throw,
    shared_goal,
)
from mathdice.learning.history import PastChance
from mathdice.rules.actions import Pass, Roll, Say
from mathdice.rules.engine import apply
from mathdice.rules.game import Game, Phase
from mathdice.rules.measures import Outcome
from simulation.practice import climb_additions
from simulation.table import Child, flat, play_climb

NEEDS_NINE = Game(climb_options(), (8,))
NINE = PassedThrow((1, 5, 4), (9,))


def after(dice, action):
    return apply(apply(NEEDS_NINE, Roll(0, dice)).game, action).game


def test_only_a_miss_is_passed_on():
    assert passed_throw(after((1, 5, 4), Pass(0))) == NINE
    assert passed_throw(after((1, 5, 4), Say(0, "5+4"))) is None
    assert passed_throw(after((1, 1, 1), Pass(0))) is None


def test_a_right_sum_leads_straight_to_the_next_throw():
    assert after((1, 5, 4), Say(0, "5+4")).phase is Phase.ROLL


@pytest.mark.parametrize("step", [8, 14])
def test_the_oldest_throw_that_suits_is_taken_going_up_or_down(step):
    waiting = [PassedThrow((4, 4, 6), (8,)), PassedThrow((3, 6), (9,)), NINE, PassedThrow((3, 3, 3), (9,))]
    assert climb_throw(Random(1), Game(climb_options(), (step,)), [], waiting) == ClimbThrow(NINE.dice, 2)


def test_practice_dice_follow_a_passed_throw():
    history = [PastChance((4, 4, 6), 8, Outcome.FOUND, claim=True)]
    assert climb_throw(Random(1), NEEDS_NINE, history, [NINE]).passed is None


@pytest.mark.parametrize(("children", "rate"), [(24, 0.6), (12, 0.8), (2, 0.8)])
def test_the_goal_takes_most_of_the_lesson_and_is_reached(children, rate):
    climbed = play_climb(Random(1), [Child(flat(rate)) for _ in range(children)], minutes=15)
    assert 0.6 * climbed < shared_goal(children, 15) <= climbed


def test_goals_are_round_numbers_and_never_nothing():
    assert (shared_goal(1, 1), shared_goal(3, 7), shared_goal(30, 20)) == (5, 70, 2100)


@pytest.mark.parametrize(("children", "minutes"), [(0, 10), (5, 0)])
def test_an_empty_climb_is_refused(children, minutes):
    with pytest.raises(ValueError, match="at least one"):
        shared_goal(children, minutes)


def test_a_climber_adds_thirty_times_in_ten_minutes():
    assert climb_additions(Random(1), 0.8, children=8) >= 30
