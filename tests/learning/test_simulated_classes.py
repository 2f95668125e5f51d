"""A small version of `python -m benchmarks.advice`."""

import pytest

from mathdice.demo.made_up import made_up_child
from mathdice.learning.ladder import Family
from simulation.classes import alike, trial, weak_in


def test_sound_classes_are_seldom_told_of_an_unusual_weakness():
    alarms = [trial(alike(made_up_child()), f"test {place}").five_games for place in range(10)]
    assert sum(map(bool, alarms)) <= 1


@pytest.mark.parametrize("family", Family)
def test_a_family_30_points_lower_is_named_first(family):
    assert trial(weak_in(family), f"test {family}").five_games[:1] == [family]
