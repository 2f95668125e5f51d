"""A grid of text, whatever kind of file it came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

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
    clean = cache(clean_name)
    rows = []
    for raw in raw_rows:
        row = [clean(cell.strip()[:_MAX_CELL]) for cell in raw[:MAX_COLUMNS]]
        while row and not row[-1]:
            row.pop()
        if row:
            rows.append(row)
        if len(rows) > MAX_ROWS + TOP_ROWS:
            raise RosterError(Cause.TOO_MANY_ROWS)
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]
