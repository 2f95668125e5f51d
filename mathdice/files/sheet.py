"""A grid of text, whatever kind of file it came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from mathdice.files.refusals import MAX_ROWS, Cause, RosterError
from mathdice.rules.names import clean_name

MAX_COLUMNS = 100
# Titles and the header stand within this many rows of the top.
TOP_ROWS = 30
_MAX_CELL = 200

Row = list[str]


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    title: str = ""
    # Typed lines such as "Lind, Ada" put the surname first.
    surname_first: bool = False


def tidy_rows(raw_rows: Iterable[Sequence[str]]) -> list[Row]:
    """Clean cells in rows of one width, without the blank rows."""
    limit = MAX_ROWS + TOP_ROWS
    filled = list(islice((raw for raw in raw_rows if any(map(str.strip, raw))), limit + 1))
    if len(filled) > limit:
        raise RosterError(Cause.TOO_MANY_ROWS)
    clean = cache(clean_name)
    rows = []
    for raw in filled:
        row = [clean(cell.strip()[:_MAX_CELL]) for cell in raw[:MAX_COLUMNS]]
        while row and not row[-1]:
            row.pop()
        if row:
            rows.append(row)
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]
