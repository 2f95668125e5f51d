from mathdice.learning.curriculum import LINES, lines_of
from mathdice.learning.ladder import FAMILIES


def test_every_line_is_practised_and_every_stage_has_one():
    assert all(LINES.values())
    assert {family.stage for family in FAMILIES.values() if lines_of(family)} == set(range(1, 13))


def test_a_line_goes_only_with_the_families_that_its_text_covers():
    assert all(max(*fact, fact.total) <= 5 for family in LINES["K.OA.5"] for fact in family.facts)
    assert lines_of(FAMILIES["threes"]) == ("AC9M3A03",)
    assert lines_of(FAMILIES["fours"]) == ("3NF-2", "AC9M3A03")
    assert lines_of(FAMILIES["eights"]) == ("3NF-2",)
