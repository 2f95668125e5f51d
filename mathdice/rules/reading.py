"""Reading what a child typed. Text is matched, never evaluated."""

import re
import unicodedata
from dataclasses import dataclass

MAX_LENGTH = 60

_VARIATION_SELECTOR = re.compile("[\u180b-\u180d\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_TERMS = re.compile(r"\d+(?:(?:\s*(?:\+|➕|plus|and)\s*|\s+)\d+)*")


@dataclass(frozen=True, slots=True)
class Sum:
    terms: tuple[int, ...]
    total: int | None = None  # as stated, right or wrong


def read_sum(text: str) -> Sum | None:
    """The sum in the text, or None if it is unreadable."""
    if len(text) > MAX_LENGTH:
        return None
    before, _, after = _plain(text).partition("=")
    left = _terms(before)
    if not left:
        return None
    if not after.strip():
        return Sum(left)
    right = _terms(after)
    if len(left) == 1 and right == left:
        return Sum(left)
    if len(left) > 1 and len(right) == 1:
        return Sum(left, right[0])
    if len(left) == 1 and len(right) > 1:
        return Sum(right, left[0])
    return None


def _plain(text: str) -> str:
    visible = (char for char in _VARIATION_SELECTOR.sub("", text) if unicodedata.category(char) != "Cf")
    return "".join(map(_narrow, visible)).lower()


def _narrow(char: str) -> str:
    # NFKC on everything would also turn superscripts and fractions into digits.
    return unicodedata.normalize("NFKC", char) if unicodedata.east_asian_width(char) == "F" else char


def _terms(side: str) -> tuple[int, ...]:
    if not _TERMS.fullmatch(side.strip()):
        return ()
    return tuple(int(digits) for digits in re.findall(r"\d+", side))
