import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathdice.learning.advice import Kind, Suggestion, TooLittleData, teach_next
from mathdice.learning.ladder import FACTS, Family, family_of
from mathdice.learning.tally import Tally, total

# Finds in 20 chances: 95% of single dice, 85% of pairs, 70% of triples.
USUAL = {(4,): 19, (1, 5): 17, (3, 3): 17, (3, 4): 17, (4, 6): 17, (1, 2, 3): 14, (1, 4, 6): 14}


def class_of(children, finds, times=1):
    return {
        (child, fact): Tally(found * times, 20 * times) for child in children for fact, found in finds.items()
    }


def named(tallies):
    return [(suggestion.family, suggestion.kind) for suggestion in teach_next(tallies)]


def test_too_little_data_says_how_much_there_is():
    assert teach_next({}) == TooLittleData(chances=0, needed=30)
    assert teach_next({(1, (4,)): Tally(0, 29)}) == TooLittleData(chances=29, needed=30)
    assert named({(1, (4,)): Tally(0, 30)}) == [(Family.READING_A_DIE, Kind.HARDEST)]


def test_three_dice_being_harder_is_not_unusual():
    tallies = class_of([1, 2, 3], USUAL) | {(2, (1, 2, 3)): Tally(11, 20), (3, (1, 2, 3)): Tally(12, 20)}
    assert teach_next(tallies) == (
        Suggestion(
            Family.THREE_DICE, Kind.HARDEST, Tally(37, 60), Tally(303, 360), (1, 2, 3), (2, 3), ((1, 2, 3),)
        ),
    )


def test_a_class_that_finds_everything_hard_has_no_unusual_weakness():
    finds = {fact: {1: 15, 2: 10, 3: 6}[len(fact)] for fact in USUAL}
    assert named(class_of(range(24), finds)) == [(Family.THREE_DICE, Kind.HARDEST)]


def test_a_weak_family_comes_with_its_evidence_and_its_children():
    doubles = {(1, (3, 3)): Tally(10, 20), (2, (3, 3)): Tally(19, 20), (3, (3, 3)): Tally(4, 20)}
    assert teach_next(class_of([1, 2, 3], USUAL) | doubles) == (
        Suggestion(Family.DOUBLES, Kind.UNUSUAL, Tally(33, 60), Tally(153, 180), (2,), (3, 1), ((3, 3),), 51),
    )


def test_reading_a_die_can_be_unusual_without_being_the_hardest():
    (suggestion,) = teach_next(class_of(range(10), USUAL | {(4,): 15}))
    assert (suggestion.family, suggestion.kind) == (Family.READING_A_DIE, Kind.UNUSUAL)
    assert (suggestion.compared, suggestion.compared_dice) == (Tally(960, 1200), (2, 3))
    assert suggestion.expected_found == 190


def test_the_clearest_weakness_comes_first_and_does_not_hide_the_next():
    tallies = class_of(range(10), USUAL | {(3, 3): 14, (4, 6): 4})
    assert named(tallies) == [(Family.PAIRS_TO_TEN, Kind.UNUSUAL), (Family.DOUBLES, Kind.UNUSUAL)]


def test_of_four_weak_families_the_slightest_is_left_out():
    weak = {(4,): 14, (3, 3): 2, (4, 6): 5, (1, 4, 6): 1}
    assert set(named(class_of(range(10), USUAL | weak))) == {
        (family, Kind.UNUSUAL) for family in (Family.DOUBLES, Family.PAIRS_TO_TEN, Family.MAKING_TEN_FIRST)
    }


def test_a_small_gap_is_not_unusual_however_much_was_played():
    assert named(class_of(range(30), USUAL | {(3, 3): 16}, times=50)) == [(Family.THREE_DICE, Kind.HARDEST)]


def test_a_handful_of_chances_is_not_unusual():
    (suggestion,) = teach_next(class_of(range(10), USUAL) | {(1, (5, 6)): Tally(0, 9)})
    assert (suggestion.family, suggestion.kind) == (Family.CROSSING_TEN, Kind.HARDEST)


def test_a_thin_family_gives_way_to_one_with_evidence():
    tallies = {(1, (4,)): Tally(34, 40), (1, (1, 4, 6)): Tally(0, 2)}
    assert named(tallies) == [(Family.READING_A_DIE, Kind.HARDEST)]


def test_a_family_is_not_blamed_for_being_met_by_the_beginners():
    beginners = class_of(range(12), {(1, 5): 10, (3, 3): 10})
    fluent = class_of(range(12, 24), {(1, 5): 19, (3, 4): 19, (4, 6): 19})
    assert named(beginners | fluent) == [(Family.DOUBLES, Kind.HARDEST)]


def test_a_class_that_found_everything_is_sent_to_what_it_has_met_least():
    assert teach_next(class_of([7, 5], dict.fromkeys(USUAL, 20))) == (
        Suggestion(
            Family.CROSSING_TEN,
            Kind.LEAST_PRACTISED,
            Tally(0, 0),
            Tally(280, 280),
            (1, 2, 3),
            (5, 7),
            ((5, 6), (1, 5, 6), (2, 3, 6)),
        ),
    )


def test_a_family_found_nine_times_in_ten_is_not_called_hard():
    assert named({(1, (4,)): Tally(36, 40)}) == [(Family.COUNTING_ON, Kind.LEAST_PRACTISED)]
    assert named({(1, (4,)): Tally(35, 40)}) == [(Family.READING_A_DIE, Kind.HARDEST)]


def test_the_facts_to_teach_with_are_the_three_most_missed_of_the_family():
    doubles = {(1, 1): 20, (2, 2): 12, (3, 3): 9, (4, 4): 2, (6, 6): 5}
    (suggestion,) = teach_next(class_of(range(5), USUAL | doubles))
    assert suggestion.facts == ((4, 4), (6, 6), (3, 3))


def test_a_family_of_pairs_and_triples_is_compared_with_both():
    (suggestion,) = teach_next(class_of([1, 2], USUAL | {(5, 6): 8, (3, 4, 5): 5}))
    assert (suggestion.family, suggestion.tally) == (Family.CROSSING_TEN, Tally(26, 80))
    assert (suggestion.compared, suggestion.compared_dice) == (Tally(192, 240), (2, 3))
    assert suggestion.expected_found == 62


@pytest.mark.parametrize(
    ("fact", "tally", "cause"), [((5, 4), Tally(1, 2), "ascending"), ((4, 5), Tally(3, 2), "3 times in 2")]
)
def test_impossible_counts_are_refused(fact, tally, cause):
    with pytest.raises(ValueError, match=cause):
        teach_next({(1, fact): tally})


COUNTS = st.integers(0, 5) | st.integers(0, 50_000)
TALLIES = st.builds(lambda found, not_found: Tally(found, found + not_found), COUNTS, COUNTS)


@given(st.dictionaries(st.tuples(st.integers(1, 5), st.sampled_from(FACTS)), TALLIES))
def test_any_class_with_enough_data_gets_advice_whose_counts_are_its_own(tallies):
    advice = teach_next(tallies)
    if total(tallies.values()).chances < 30:
        assert isinstance(advice, TooLittleData)
        return
    assert 1 <= len({suggestion.family for suggestion in advice}) == len(advice) <= 3
    assert teach_next(dict(reversed(tallies.items()))) == advice
    for suggestion in advice:
        inside = {key: tally for key, tally in tallies.items() if family_of(key[1]) is suggestion.family}
        outside = [key for key in tallies.keys() - inside.keys() if len(key[1]) in suggestion.compared_dice]
        assert suggestion.tally == total(inside.values())
        assert suggestion.compared == total(tallies[key] for key in outside)
        assert suggestion.children
        assert {family_of(fact) for fact in suggestion.facts} == {suggestion.family}
        if suggestion.kind is not Kind.LEAST_PRACTISED:
            assert set(suggestion.children) <= {
                child for (child, _), tally in inside.items() if tally.not_found
            }
