import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathdice.rules.reading import Sum, read_sum


@pytest.mark.parametrize(
    "text",
    [
        *["5+4", "5 + 4", "5 4", "5 plus 4", "5AND4", "5➕4", "5➕\ufe0f4", "5+4=", " 5+4 = "],
        *["\u00a05\u2003+\t4\n", "٥+٤", "５＋４", "５\u3000ＰＬＵＳ\u3000４", "५+४", "\u200f5\u200b+\u20664"],
        "5+4".ljust(60),
    ],
)
def test_ways_of_typing_five_plus_four(text):
    assert read_sum(text) == Sum((5, 4))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5+4=9", Sum((5, 4), 9)),
        ("9=5+4", Sum((5, 4), 9)),
        ("９＝５ ４", Sum((5, 4), 9)),
        ("1 and 2+3 4", Sum((1, 2, 3, 4))),
        ("1 2", Sum((1, 2))),
        ("12", Sum((12,))),
        ("5=", Sum((5,))),
        ("5=5", Sum((5,))),
    ],
)
def test_totals_and_lone_numbers(text, expected):
    assert read_sum(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *[
            "",
            " ",
            "=",
            "nine",
            "5=4",
            "5+4=4+5",
            "5+4=9=9",
            "5==",
            "5+4==9",
            "5++4",
            "+5",
            "5+",
            "=5+4",
            "=5",
        ],
        *["5,4", "5.4", "5-4", "5x4", "5*4", "1/2", "5²", "⁵+⁴", "½", "⑤+④", "5⁺4", "5 plus and 4", "5=five"],
        "5+4".ljust(61),
    ],
)
def test_unreadable(text):
    assert read_sum(text) is None


@given(st.text(st.sampled_from("0123456789 +=plusand٥５\u200b") | st.characters(), max_size=70))
def test_whatever_is_read_reads_the_same_when_written_plainly(text):
    if said := read_sum(text):
        plain = "+".join(map(str, said.terms)) + ("" if said.total is None else f"={said.total}")
        assert read_sum(plain) == said
