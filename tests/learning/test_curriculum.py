from mathdice.learning.curriculum import COMMON_CORE, ENGLAND, Line, lines_of
from mathdice.learning.ladder import FACTS, Family, family_of


def families_with(line):
    return {family for family in Family if line in lines_of(family)}


def test_each_line_is_in_one_curriculum_and_is_practised():
    assert COMMON_CORE == ("K.OA.3", "1.OA.3", "1.OA.5", "1.OA.6")
    assert tuple(Line) == COMMON_CORE + ENGLAND
    assert all(map(families_with, Line))


def test_only_reading_a_die_has_no_line():
    assert [family for family in Family if not lines_of(family)] == [Family.READING_A_DIE]


def test_lines_about_pairs_or_triples_go_with_the_families_that_hold_them():
    pairs = [fact for fact in FACTS if len(fact) == 2]
    assert families_with(Line.PAIRS_WITHIN_TEN) == {family_of(pair) for pair in pairs if sum(pair) <= 10}
    assert families_with(Line.YEAR_1_NUMBER_BONDS) == set(map(family_of, pairs))
    assert families_with(Line.YEAR_2_THREE_NUMBERS) == {family_of(fact) for fact in FACTS if len(fact) == 3}
