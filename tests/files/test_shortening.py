import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathdice.files.pupils import Pupil
from mathdice.files.shortening import short_names
from mathdice.rules.names import MAX_NAME, name_key


def shorten(names, existing=()):
    """The short names, with a star on those already there."""
    pupils = [Pupil(*name.partition(" ")[::2]) for name in names.split(", ")]
    return ", ".join(name + "*" * (name in existing) for name in short_names(pupils, existing))


@pytest.mark.parametrize(
    ("names", "existing", "expected"),
    [
        ("Ada Lind, Ben Okoro", [], "Ada, Ben"),
        ("Ada Lind, Ada Lowe, ada Marsh", [], "Ada Li., Ada Lo., ada M."),
        ("Ada Li, Ada Lind, Ada", [], "Ada Li, Ada Lin., Ada"),
        ("Ada L, Ada M.", [], "Ada L., Ada M."),
        ("Ada Lind, Ada Lind", [], "Ada, Ada 2"),
        ("Ada Lind, Ada Lind, Ada Marsh", [], "Ada L., Ada L. 2, Ada M."),
        ("रिया सिंह, रिया कुमार", [], "रिया सिं., रिया कु."),
        ("ADA LIND", ["Ada L.", "Ada M."], "Ada L.*"),
        ("Ada Nash", ["Ada L.", "Ada M."], "Ada N."),
        ("Ada Lowe", ["Ada Li."], "Ada Lo."),
        ("Ada Lind", ["Ada Li"], "Ada Lin."),
        ("Ada Lind, Ada Marsh", ["Ada"], "Ada*, Ada M."),
        ("Ada Marsh, Ada Lind", ["Ada", "Ada M."], "Ada M.*, Ada*"),
        ("Ada Lind, Ada Lowe", ["Ada L."], "Ada L.*, Ada Lo."),
        ("Ada", ["Ada L."], "Ada L.*"),
        ("Ada Lind", ["Adam"], "Ada"),
    ],
)
def test_short_names(names, existing, expected):
    assert shorten(names, existing) == expected


PUPILS = st.lists(
    st.builds(
        Pupil,
        st.sampled_from(["Ada", "ada", "Ada Li", "Ada L.", "Işık", "Ada" * 20]),
        st.text("Lliß2 .", max_size=4) | st.sampled_from(["L" * 50, "L" * 50 + "i"]),
    ),
    max_size=8,
)


@given(PUPILS, PUPILS)
def test_new_names_are_short_and_unique(earlier, pupils):
    existing = short_names(earlier)
    names = existing + [name for name in short_names(pupils, existing) if name not in existing]
    assert len({name_key(name) for name in names}) == len(names)
    assert all(0 < len(name) <= MAX_NAME for name in names)


@given(PUPILS, PUPILS)
def test_importing_again_in_capitals_adds_nobody(earlier, pupils):
    existing = short_names(earlier)
    existing += [name for name in short_names(pupils, existing) if name not in existing]
    shouted = [Pupil(pupil.first.upper(), pupil.surname.upper()) for pupil in pupils]
    assert all(name in existing for name in short_names(shouted, existing))
