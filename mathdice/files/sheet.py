"""A grid of text, whatever kind of file it came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from mathdice.files.refusals import MAX_ROWS, Cause, refuse_if
from mathdice.rules.names import clean_name

MAX_COLUMNS = 100
MAX_EXTENT = 100_000  # blank rows count here: formatting alone can stretch a sheet far past its last name
TOP_ROWS = 30  # titles and the header stand within this many rows of the top
_MAX_CELL = 200

Row = list[str]


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]  # of one width, and none blank
    numbers: list[int]  # of those rows, in the file
    title: str = ""
    hidden: Sequence[int] = ()  # row numbers
    surname_first: bool = False  # as in the typed line "Lind, Ada"
    unicode: bool = True


def tidy(raw_rows: Iterable[Sequence[str]], title: str = "", hidden: Iterable[int] = ()) -> Sheet:
    numbered = enumerate(raw_rows, 1)
    filled = ((number, raw) for number, raw in islice(numbered, MAX_EXTENT) if "".join(raw).strip())
    clean = cache(lambda cell: clean_name(cell.strip()[:_MAX_CELL]))
    cleaned = ((number, list(map(clean, raw[:MAX_COLUMNS]))) for number, raw in filled)
    rows = {number: row for number, row in islice(cleaned, MAX_ROWS + TOP_ROWS) if any(row)}
    refuse_if(any(filled), Cause.TOO_MANY_ROWS)
    refuse_if(any(numbered), Cause.HUGE_WORKBOOK)
    width = max((place + 1 for row in rows.values() for place, cell in enumerate(row) if cell), default=0)
    even = [(row + [""] * width)[:width] for row in rows.values()]
    return Sheet(even, list(rows), clean(title), sorted(rows.keys() & hidden))
