from itertools import permutations

import pytest

from mathdice.learning.facts import FACTS
from mathdice.learning.families import Family, family_of
from mathdice.rules.ways import write_way

MEMBERS = {
    Family.READING_A_DIE: "1 2 3 4 5 6",
    Family.COUNTING_ON: "1+2 1+3 1+4 1+5 1+6 2+3 2+4 2+5 2+6 3+6",
    Family.DOUBLES: "1+1 2+2 3+3 4+4 6+6",
    Family.NEAR_DOUBLES: "3+4 3+5 4+5",
    Family.PAIRS_TO_TEN: "4+6 5+5",
    Family.CROSSING_TEN: "5+6 1+5+6 2+3+6 2+4+5 3+3+5 3+3+6 3+4+4 3+4+5 4+4+4",
    Family.MAKING_TEN_FIRST: "1+4+6 1+5+5 2+4+6 2+5+5",
}


@pytest.mark.parametrize("family", MEMBERS)
def test_the_members_of_a_family(family):
    assert [write_way(fact) for fact in FACTS if family_of(fact) is family] == MEMBERS[family].split()


def test_three_dice_is_every_triple_up_to_ten():
    members = [fact for fact in FACTS if family_of(fact) is Family.THREE_DICE]
    assert members == [fact for fact in FACTS if len(fact) == 3 and sum(fact) <= 10]


def test_the_order_of_the_terms_does_not_matter():
    for fact in FACTS:
        assert {family_of(way) for way in permutations(fact)} == {family_of(fact)}
