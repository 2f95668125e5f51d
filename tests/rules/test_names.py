import pytest

from mathdice.rules.names import clean_name, name_key


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ana \t María\n", "Ana María"),
        ("Zoe\u0308", "Zoë"),
        ("\u202eAda\x00", "Ada"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("\u200b \u200d\u3164\ufe0f", ""),
    ],
)
def test_clean_name(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize(
    ("one", "other"),
    [("Zoë", "ZOË"), ("Ada", "ＡＤＡ"), ("D’Arcy", "d'arcy"), ("Işıl", "IŞIL"), ("İpek", "ipek")],
)
def test_the_same_name(one, other):
    assert name_key(one) == name_key(other)


def test_accents_tell_names_apart():
    assert name_key("Zoe") != name_key("Zoë")
