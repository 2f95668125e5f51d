from hypothesis import given
from hypothesis import strategies as st

from mathdice.learning.advice import Evidence, Kind, Suggestion, TooLittleData, teach_next
from mathdice.learning.ladder import FACTS, FAMILIES, family_of
from mathdice.learning.tally import Tally, total
from mathdice.rules.ways import read_way

# Finds in 20 chances: 95% of single dice, 85% of pairs, 70% of triples.
USUAL = {"4": 19, "1+5": 17, "3+3": 17, "3+4": 17, "4+6": 17, "1+2+3": 14, "1+4+6": 14}


def class_of(children, finds, times=1):
    return {
        (child, read_way(fact)): Tally(found * times, 20 * times)
        for child in children
        for fact, found in finds.items()
    }


def raced(tallies):
    return Evidence(tallies, {}, {}, {})


def tries_of(children, **families):
    """Each child's tries at a family's first facts. "01 1": one missed then found, and the next found."""
    return {
        (child, fact): list(map(int, own))
        for child in children
        for key, text in families.items()
        for fact, own in zip(FAMILIES[key].facts, text.split(), strict=False)
    }


def climbed(tries, fair=None):
    return Evidence(
        fair or {},
        {key: Tally(sum(own), len(own)) for key, own in tries.items()},
        {key: Tally(own[0], 1) for key, own in tries.items()},
        {key: len(own) for key, own in tries.items()},
    )


def named(evidence):
    return [(suggestion.family.key, suggestion.kind) for suggestion in teach_next(evidence)]


def test_too_little_data_says_how_much_there_is():
    assert teach_next(raced({})) == TooLittleData(chances=0, needed=30)
    assert teach_next(raced({(1, (4,)): Tally(0, 29)})) == TooLittleData(chances=29, needed=30)
    assert named(raced({(1, (4,)): Tally(0, 30)})) == [("reading_a_die", Kind.HARDEST)]


def test_three_dice_being_harder_is_not_unusual():
    tallies = class_of([1, 2, 3], USUAL) | {(2, (1, 2, 3)): Tally(11, 20), (3, (1, 2, 3)): Tally(12, 20)}
    assert teach_next(raced(tallies)) == (
        Suggestion(
            FAMILIES["three_dice"], Kind.HARDEST, Tally(37, 60), Tally(303, 360), (2, 3), ((1, 2, 3),)
        ),
    )


def test_a_weak_family_comes_with_its_evidence_and_its_children():
    doubles = {(1, (3, 3)): Tally(10, 20), (2, (3, 3)): Tally(19, 20), (3, (3, 3)): Tally(4, 20)}
    assert teach_next(raced(class_of([1, 2, 3], USUAL) | doubles)) == (
        Suggestion(FAMILIES["doubles"], Kind.UNUSUAL, Tally(33, 60), Tally(153, 180), (3, 1), ((3, 3),)),
    )


def test_reading_a_die_can_be_unusual_without_being_the_hardest():
    (suggestion,) = teach_next(raced(class_of(range(10), USUAL | {"4": 15})))
    assert (suggestion.family.key, suggestion.kind) == ("reading_a_die", Kind.UNUSUAL)
    assert (suggestion.compared, suggestion.compared_dice) == (Tally(680, 800), 2)


def test_the_clearest_weakness_comes_first_and_does_not_hide_the_next():
    tallies = class_of(range(10), USUAL | {"3+3": 12, "4+6": 4})
    assert named(raced(tallies)) == [("pairs_to_ten", Kind.UNUSUAL), ("doubles", Kind.UNUSUAL)]


def test_a_small_gap_is_not_unusual_however_much_was_played():
    assert named(raced(class_of(range(30), USUAL | {"3+3": 16}, times=50))) == [("three_dice", Kind.HARDEST)]


def test_a_handful_of_chances_is_not_unusual():
    tallies = class_of(range(10), USUAL) | {(1, (5, 6)): Tally(0, 9)}
    assert [kind for _, kind in named(raced(tallies))] == [Kind.HARDEST]


def test_a_thin_family_gives_way_to_one_with_evidence():
    tallies = {(1, (4,)): Tally(34, 40), (1, (1, 4, 6)): Tally(0, 2)}
    assert named(raced(tallies)) == [("reading_a_die", Kind.HARDEST)]


def test_a_family_is_not_blamed_for_being_met_by_the_beginners():
    beginners = class_of(range(12), {"1+5": 10, "3+3": 10})
    fluent = class_of(range(12, 24), {"1+5": 19, "3+4": 19, "4+6": 19})
    assert named(raced(beginners | fluent)) == [("doubles", Kind.HARDEST)]


def test_a_class_that_found_nine_in_ten_is_sent_to_what_it_has_met_least():
    tallies = class_of([7, 5], dict.fromkeys(USUAL, 18)) | {(7, (5, 6)): Tally(1, 1)}
    assert named(raced(tallies)) == [("near_doubles_past_ten", Kind.LEAST_PRACTISED)]


def test_the_facts_to_teach_with_are_the_three_most_missed_of_the_family():
    counting_on = {"1+5": 20, "1+6": 12, "2+4": 9, "2+5": 2, "2+6": 5}
    (suggestion,) = teach_next(raced(class_of(range(5), USUAL | counting_on)))
    assert suggestion.facts == ((2, 5), (2, 6), (2, 4))


def test_climbs_show_a_family_that_is_behind_the_rest_of_its_stage():
    (suggestion,) = teach_next(climbed(tries_of(range(6), twos="1 1 1 01", fives="01 00 01 1")))
    assert (suggestion.family.key, suggestion.kind) == ("fives", Kind.BEHIND_ITS_STAGE)
    assert (suggestion.tally, suggestion.compared) == (Tally(18, 42), Tally(24, 30))


def test_one_missed_fact_that_keeps_coming_back_is_no_weak_family():
    tries = tries_of(range(6), twos="1 1 1 01", fives="1 1 1 00000000")
    assert [kind for _, kind in named(climbed(tries))] == [Kind.HARDEST]


def test_a_new_stage_is_not_weak_for_being_harder_than_the_revision_beside_it():
    tries = tries_of(range(12), halves="1 1 1", twos="01 1 00", fives="01 1 01")
    assert named(climbed(tries)) == [("twos", Kind.HARDEST)]


def test_groups_at_different_stages_each_get_advice():
    young = tries_of([1, 2], one_more="00 01 01 1", two_more="01 1")
    old = tries_of([3, 4], twos="01 01 1 1 1")
    advice = teach_next(climbed(young | old))
    assert [(one.family.key, one.children) for one in advice] == [("one_more", (1, 2)), ("twos", (3, 4))]


def test_nobody_is_sent_to_a_stage_that_only_placing_or_fair_dice_asked_of_them():
    tries = tries_of(range(12), one_more="11111111 11111111 11111111 111110", twos="0 0")
    fair = class_of(range(12), {"1+2": 19, "5+6": 2})
    assert named(climbed(tries, fair)) == [("one_more", Kind.LEAST_PRACTISED)]


def test_one_climb_does_not_hide_what_races_show():
    fair = class_of(range(12), USUAL | {"5+6": 2})
    assert named(climbed(tries_of(range(12), one_more="1 1"), fair))[0] == (
        "near_doubles_past_ten",
        Kind.UNUSUAL,
    )


KEYS = st.tuples(st.integers(1, 3), st.sampled_from(FACTS[::9]))
COUNTS = st.integers(0, 5) | st.integers(0, 50_000)
TALLIES = st.builds(lambda found, not_found: Tally(found, found + not_found), COUNTS, COUNTS)


@given(st.dictionaries(KEYS, TALLIES), st.dictionaries(KEYS, st.lists(st.integers(0, 1), min_size=1)))
def test_any_class_with_enough_data_gets_advice_whose_counts_are_its_own(fair, tries):
    evidence = climbed(tries, fair)
    advice = teach_next(evidence)
    if total([*fair.values(), *evidence.picked.values()]).chances < 30:
        assert isinstance(advice, TooLittleData)
        return
    assert 1 <= len({suggestion.family for suggestion in advice}) == len(advice) <= 3
    assert teach_next(Evidence(*(dict(reversed(part.items())) for part in evidence))) == advice
    for one in advice:
        dice = {Kind.UNUSUAL: [fair], Kind.BEHIND_ITS_STAGE: [evidence.picked]}.get(one.kind, evidence[:2])
        inside = [tally for part in dice for (_, fact), tally in part.items() if fact in one.family.facts]
        assert one.tally == total(inside)
        assert one.children
        assert {family_of(fact) for fact in one.facts} == {one.family}
