"""Writing CSV and .xlsx a row at a time, so that text stays text when a spreadsheet opens them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from tempfile import TemporaryDirectory
from typing import IO

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

Cell = str | int | datetime | None
Rows = Iterable[Sequence[Cell]]

# A formula, or a name such as 3/4 or 1-2, which would become a date.
_NOT_LEFT_AS_TEXT = re.compile(r"\s*[=+\-@]|[\t\r]|\d+(?:[-/.:]\d+)+$|0\d+$")
# Where Excel expects semicolons, one inside a cell starts another.
_FORMULA_AFTER_SEMICOLON = re.compile(r";(?=[\s\"]*[=+\-@])")
_CHUNK = 16 * 1024
_SHEET_ROWS = 1_048_576  # Excel's limit


def write_csv(rows: Rows) -> Iterator[bytes]:
    """UTF-8, in pieces."""
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows:
        writer.writerow(map(_csv_cell, row))
        if text.tell() > _CHUNK:
            yield text.getvalue().encode()
            text.seek(0)
            text.truncate()
    yield text.getvalue().encode()


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, datetime):
        return cell.isoformat(timespec="seconds")
    if not isinstance(cell, str):
        return cell
    text = _FORMULA_AFTER_SEMICOLON.sub(";'", cell)
    return f"'{text}" if _NOT_LEFT_AS_TEXT.match(unicodedata.normalize("NFKC", text)) else text


def write_workbook(file: IO[bytes], sheets: Mapping[str, Rows]) -> None:
    """Each sheet's first row is its headings. Rows that do not fit go on in a further sheet."""
    with TemporaryDirectory() as folder:
        options = {"constant_memory": True, "tmpdir": folder, "remove_timezone": True}
        with Workbook(file, {**options, "default_date_format": "yyyy-mm-dd hh:mm:ss"}) as book:
            for name, rows in sheets.items():
                rest = iter(rows)
                headings = next(rest)
                sheet = _add_sheet(book, name, headings)
                for done, row in enumerate(rest):
                    full, place = divmod(done, _SHEET_ROWS - 1)
                    if full and not place:
                        sheet = _add_sheet(book, f"{name} {full + 1}", headings)
                    for column, cell in enumerate(row):
                        _write(sheet, place + 1, column, cell)


def _add_sheet(book: Workbook, name: str, headings: Sequence[Cell]) -> Worksheet:
    sheet: Worksheet = book.add_worksheet(name)
    sheet.set_column(0, len(headings) - 1, 19)
    sheet.freeze_panes(1, 0)
    sheet.write_row(0, 0, headings, book.add_format({"bold": True}))
    return sheet


def _write(sheet: Worksheet, row: int, column: int, cell: Cell) -> None:
    if not isinstance(cell, str):
        sheet.write(row, column, cell)
    elif cell.startswith("<r>") and cell.endswith("</r>"):
        # XlsxWriter would take this for XML of its own, and copy it unescaped.
        sheet.write_rich_string(row, column, cell[0], cell[1], cell[2:])
    elif cell:
        sheet.write_string(row, column, cell)
