"""A small version of `python -m benchmarks.advice`."""

from random import Random

import pytest

from mathdice.demo.made_up import made_up_child
from mathdice.learning.ladder import FAMILIES
from simulation.classes import after_climbing, after_races, alike, weak_in, weaknesses


def test_sound_classes_that_race_are_seldom_told_of_a_weakness():
    rng = Random(1)
    assert sum(bool(weaknesses(after_races(rng, alike(made_up_child())(rng)))) for _ in range(4)) <= 1


@pytest.mark.parametrize("key", ["reading_a_die", "near_doubles", "three_dice"])
def test_a_family_30_points_lower_in_races_is_named_first(key):
    rng = Random(1)
    assert weaknesses(after_races(rng, weak_in(FAMILIES[key])(rng)))[:1] == [FAMILIES[key]]


@pytest.mark.parametrize("key", ["counting_on", "dividing_elevens"])
def test_a_family_that_climbers_do_not_know_is_named(key):
    family = FAMILIES[key]
    assert family in [advice.family for advice in after_climbing(Random(1), family.stage, [family])]
