"""A child's first name and surname, from the ways people write them."""

import re
import unicodedata
from dataclasses import dataclass

from mathdice.rules.names import name_key

_MARKER = re.compile(r"^(?:[(#]?\d{1,4}(?:\s*[.):\-–]+\s*|\s+)|[a-z]\)\s*|[-–—*•·▪●○◦☐✓>\uf0b7]+\s*)")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>|\S+@\S+|(?<= )\"[^\"]*\"|“[^“”]*”| [-–—] .*")
_SUFFIX = re.compile(r",? (?:Jr|Sr|Jnr|II|III)\b\.?")
_NOT_A_NAME = re.compile(r"@|://|\d[/.:-]\d|\d[ -]\w+[ -]\d\d|^\w{3,9} \d\d?,? \d{4}|^[=#]|^(?i:n/a|null)$")
# The first half of a two-word Arabic first name.
_BOUND_WORDS = ("عبد", "أبو", "ابو", "Abd")
_EAST_ASIAN = re.compile("[\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7a3 ]+")


@dataclass(frozen=True)
class Pupil:
    first: str
    surname: str


def bare_name(cell: str) -> str:
    """The cell without list numbers, bullets and asides; empty if it is a date, address or number."""
    cell = re.sub(r'^="(.*)"$', r"\1", cell)  # how exports stop Excel from converting a cell
    text = " ".join(_ASIDE.sub(" ", _MARKER.sub("", cell, count=1)).split()).strip(',;*" ')
    is_name = any(map(str.isalpha, text)) and not (_NOT_A_NAME.search(text) or _is_date(cell))
    return _SUFFIX.sub("", text) if is_name else ""


def looks_like_name(cell: str) -> bool:
    """Stricter than `bare_name`, for telling names from codes where no heading helps."""
    text = bare_name(cell[:200])
    if len(text) < 2 and not _EAST_ASIAN.fullmatch(text):
        return False
    return all(unicodedata.category(char)[0] in "LM" or char in " -'’.,\u200c\u200d" for char in text)


def starts_like_name(cell: str) -> bool:
    """A typed name may end in a number or an emoji, so its first word decides."""
    return looks_like_name(bare_name(cell[:200]).partition(" ")[0])


def split_name(text: str, *, surname_first: bool = False) -> Pupil:
    """Split "Ada Lind", "Lind, Ada" or "LIND Ada"."""
    surname, _, first = (part.strip(", ") for part in text.replace("،", ",").partition(","))
    if first:
        return Pupil(_without_initial(first.partition(",")[0].strip()), surname)
    words = surname.split()
    if len(words) < 2:
        return Pupil(surname, "")
    # Two capitals alone are more often initials: "AJ Lind".
    if any(map(_in_capitals, words)) and (given := [word for word in words if not word.isupper()]):
        return Pupil(" ".join(given), " ".join(word for word in words if word.isupper()))
    if surname_first or _EAST_ASIAN.fullmatch(text):
        return Pupil(words[-1], " ".join(words[:-1]))
    cut = 2 if words[0] in _BOUND_WORDS else 1
    return Pupil(" ".join(words[:cut]), " ".join(words[cut:]))


def join_name(first: str, surname: str) -> Pupil:
    """A name from two cells, either of which may be blank or hold the whole name."""
    if not first:
        return split_name(surname)
    if not surname:
        return split_name(first) if "," in first else Pupil(first, "")
    if name_key(first).endswith(" " + name_key(surname)):
        first = " ".join(first.split()[: -len(surname.split())]) or first
    elif name_key(first).startswith(name_key(surname) + ","):
        first = split_name(first).first
    return Pupil(_without_initial(first), surname)


def _without_initial(first: str) -> str:
    """Offices add a middle initial: "Lind, Ada M."."""
    return re.sub(r"(?<=\w\w)(?: [A-Z]\.?)+$", "", first)


def _in_capitals(text: str) -> bool:
    return text.isupper() and sum(map(str.isalpha, text)) > 2 and "." not in text


def _is_date(cell: str) -> bool:
    return re.fullmatch(r"\d\d?\w{0,2}[ .-]+\w{3,9}[ .,-]+\d{2,4}", cell) is not None
