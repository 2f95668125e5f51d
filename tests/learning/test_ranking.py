from mathdice.learning.ranking import is_thin, most_missed


def test_fewer_than_three_chances_are_thin():
    assert [is_thin(chances) for chances in range(5)] == [True, True, True, False, False]


def test_neither_a_lone_miss_nor_a_common_sum_leads():
    counts = {(4,): (10, 200), (4, 4, 4): (1, 1), (5, 6): (5, 16), (1, 4, 6): (8, 10)}
    assert most_missed(counts) == [(1, 4, 6), (5, 6), (4, 4, 4), (4,)]


def test_at_the_same_rate_more_chances_come_first():
    assert most_missed({(1, 2): (1, 2), (3, 4): (10, 20)}) == [(3, 4), (1, 2)]


def test_a_single_miss_is_listed_and_a_clean_fact_is_not():
    assert most_missed({(1,): (0, 40), (2,): (1, 400), (3,): (0, 0)}) == [(2,)]
