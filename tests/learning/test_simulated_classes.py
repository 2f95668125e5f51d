"""A small version of `python -m benchmarks.advice`."""

from random import Random

import pytest

from mathdice.learning.ladder import FAMILIES
from simulation.classes import after_climbing, after_races, taught, weak_in


@pytest.mark.parametrize("key", ["reading_a_die", "near_doubles", "three_dice"])
def test_a_family_30_points_lower_in_races_gets_a_group(key):
    rng = Random(1)
    assert FAMILIES[key] in taught(after_races(rng, weak_in(FAMILIES[key])(rng)))


@pytest.mark.parametrize("key", ["counting_on", "dividing_elevens"])
def test_so_does_one_that_climbers_do_not_know(key):
    family = FAMILIES[key]
    assert family in taught(after_climbing(Random(1), family.stage, [family]))
