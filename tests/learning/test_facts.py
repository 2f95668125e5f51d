from collections import Counter
from itertools import product

import pytest

from mathdice.learning.facts import FACTS, attributed_way
from mathdice.rules.ways import FACES, ways

THROWS = list(product(FACES, repeat=3))


def test_there_are_six_dice_21_pairs_and_40_triples():
    assert Counter(map(len, FACTS)) == {1: 6, 2: 21, 3: 40}


def test_the_facts_are_exactly_what_chances_count_under():
    chances = [(dice, number) for dice in THROWS for number in range(1, 13) if ways(dice, number)]
    assert {attributed_way(*chance) for chance in chances} == set(FACTS)


@pytest.mark.parametrize(
    ("unspent", "number", "fact"),
    [((1, 5, 4), 5, (5,)), ((3, 6, 3), 6, (6,)), ((5, 1, 4), 9, (4, 5)), ((6, 1, 4), 11, (1, 4, 6))],
)
def test_a_chance_counts_under_its_way_with_the_fewest_dice(unspent, number, fact):
    assert attributed_way(unspent, number) == fact


def test_two_ways_of_one_chance_never_have_equally_many_dice():
    sizes = {tuple(map(len, ways(dice, number))) for dice in THROWS for number in range(1, 13)}
    assert sizes == {(), (1,), (2,), (3,), (1, 2)}


def test_a_number_that_cannot_be_made_has_no_fact():
    with pytest.raises(ValueError, match="cannot make 7"):
        attributed_way((1, 5, 4), 7)
