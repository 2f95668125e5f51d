from dataclasses import replace
from itertools import pairwise, product
from random import Random
from statistics import mean

import pytest

from mathdice.learning.families import Family, family_of
from mathdice.learning.history import PastChance
from mathdice.learning.levels import HISTORY_LENGTH, SPOTTING, Level
from mathdice.learning.practice import practice_throw
from mathdice.rules.actions import Roll
from mathdice.rules.engine import apply
from mathdice.rules.game import Game
from mathdice.rules.measures import Outcome
from mathdice.rules.options import CENTENNIAL, MARTINETTI
from mathdice.rules.verdicts import Verdict
from mathdice.rules.ways import ways
from simulation.practice import weak_family_shares
from simulation.table import Child, by_size, play_game, practice_dice

FOUND = PastChance((1, 2, 6), 3, Outcome.FOUND)


def throws(number, history=(), focus=None):
    rng, game = Random(1), Game(CENTENNIAL, (number - 1,))
    return [practice_throw(rng, game, history, focus) for _ in range(400)]


def facts(number, history=(), focus=None):
    return [ways(dice, number)[0] for dice in throws(number, history, focus) if ways(dice, number)]


def share(fact, picked):
    return picked.count(fact) / len(picked)


@pytest.mark.parametrize("focus", [None, *Family])
def test_the_engine_accepts_the_throw_on_every_square(focus):
    rng = Random(1)
    for preset, dice, top, way_back in product((CENTENNIAL, MARTINETTI), (2, 3), (1, 6, 12), (True, False)):
        options = replace(preset, dice=dice, top=top, way_back=way_back)
        for step in range(options.finish):
            game = Game(options, (0, step), turn=1)
            assert apply(game, Roll(1, practice_throw(rng, game, [FOUND], focus))).verdict is Verdict.ROLLED


@pytest.mark.parametrize("number", range(1, 13))
def test_most_throws_hold_a_move_and_some_do_not(number):
    assert 0.7 < mean(bool(ways(dice, number)) for dice in throws(number)) < 0.9


def test_a_throw_without_a_move_does_not_foretell_the_next():
    holds = [bool(ways(dice, 9)) for dice in throws(9)]
    assert 0.65 < mean(second for first, second in pairwise(holds) if not first) < 0.95


@pytest.mark.parametrize("number", range(2, 7))
def test_small_numbers_need_adding(number):
    assert share((number,), facts(number)) < 0.2


@pytest.mark.parametrize("outcome", [Outcome.MISSED, Outcome.FOUND_WITH_HINT, Outcome.FOUND_AFTER_WRONG_TRY])
def test_a_fact_that_gave_trouble_rests_and_then_comes_back(outcome):
    trouble = [*[FOUND] * 20, PastChance((3, 5, 6), 8, outcome)]
    assert share((3, 5), facts(8, trouble)) == 0
    assert share((3, 5), facts(8, [*trouble, *[FOUND] * 3])) > 2 * share((3, 5), facts(8, [FOUND] * 24))


def test_a_struggling_child_gets_more_easy_throws():
    misses = [PastChance((1, 2, 6), 9, Outcome.MISSED)] * 10
    finds = [FOUND] * 10
    lately, long_ago = (
        mean(len(fact) == 3 for fact in facts(8, past)) for past in (finds + misses, misses + finds)
    )
    assert lately < 0.6 < long_ago


@pytest.mark.parametrize(
    ("family", "number"), [(Family.DOUBLES, 8), (Family.PAIRS_TO_TEN, 10), (Family.MAKING_TEN_FIRST, 11)]
)
def test_a_focus_takes_most_throws_where_the_number_allows_it(family, number):
    weak_elsewhere = [PastChance((1, 2, 6), 9, Outcome.MISSED)] * 10 + [FOUND] * 10
    assert mean(family_of(fact) is family for fact in facts(number, weak_elsewhere, family)) > 0.85


def test_only_the_recent_history_is_read():
    recent = [FOUND] * HISTORY_LENGTH
    assert throws(8, [PastChance((4, 4, 1), 8, Outcome.MISSED)] * 50 + recent) == throws(8, recent)


@pytest.mark.parametrize("level", Level)
def test_most_chances_succeed(level):
    rng, child = Random(1), Child(by_size(*SPOTTING[level]))
    for _ in range(15):
        play_game(rng, [child], practice_dice)
    assert mean(chance.outcome is Outcome.FOUND for chance in child.history) > 0.5


def test_a_weak_family_is_found_from_the_record_alone():
    fair, practice = weak_family_shares(Random(1), Family.DOUBLES, children=15)
    assert practice > 2.5 * fair


def test_a_child_who_is_stuck_gets_the_easiest_way():
    stuck = [PastChance((1, 1, 3), 5, Outcome.MISSED)] * 3
    assert {ways(throw, 5)[:1] for throw in throws(5, stuck)} == {(), ((5,),)}
