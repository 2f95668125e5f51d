from dataclasses import replace
from itertools import product

import pytest

from mathdice.rules.options import CENTENNIAL, MARTINETTI
from mathdice.rules.ways import longest_run, ways

THROWS = list(product(range(1, 7), repeat=3))


def test_ways_of_all_216_throws_match_brute_force():
    assert len(THROWS) == 216
    for dice, number in product(THROWS, range(1, 19)):
        expected = []
        for mask in range(1, 8):
            picked = sorted(die for place, die in enumerate(dice) if mask >> place & 1)
            if sum(picked) == number and picked not in expected:
                expected.append(picked)
        expected.sort()
        expected.sort(key=len)
        assert [list(way) for way in ways(dice, number)] == expected


def test_three_dice_hold_67_facts():
    facts = {way for dice in THROWS for number in range(1, 13) for way in ways(dice, number)}
    assert [sum(len(fact) == size for fact in facts) for size in (1, 2, 3)] == [6, 21, 40]


@pytest.mark.parametrize(
    ("options", "step", "dice", "numbers"),
    [
        (CENTENNIAL, 0, (1, 2, 4), [1, 2, 3, 4, 5, 6, 7]),
        (CENTENNIAL, 10, (6, 5, 1), [11, 12]),
        (replace(CENTENNIAL, rest_at_top=False), 10, (6, 5, 1), [11, 12, 11]),
        (replace(CENTENNIAL, one_step=True), 0, (1, 2, 4), [1]),
        (CENTENNIAL, 21, (1, 2, 4), [2, 1]),
        (MARTINETTI, 0, (1, 2, 4), [1, 2]),
        (MARTINETTI, 20, (3, 2, 1), [3, 2, 1]),
        (CENTENNIAL, 0, (2, 2, 2), []),
    ],
)
def test_longest_run(options, step, dice, numbers):
    assert [sum(way) for way in longest_run(options, step, dice)] == numbers
