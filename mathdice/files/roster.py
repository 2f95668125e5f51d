"""Read a class list. See docs/class-lists.md."""

from dataclasses import dataclass, replace

from mathdice.files.headings import Kind
from mathdice.files.left_out import is_not_a_child, is_title, pupils_rows, without_staff_sections
from mathdice.files.name_columns import Reading, likely_readings, other_readings
from mathdice.files.pupils import Pupil
from mathdice.files.refusals import MAX_BYTES, Cause, RosterError
from mathdice.files.sheet import Sheet
from mathdice.files.shortening import ShortName, short_names
from mathdice.files.table import Table, divide
from mathdice.files.text_lists import read_text
from mathdice.files.uploads import open_upload
from mathdice.rules.names import name_key

__all__ = [
    "MAX_BYTES",
    "Cause",
    "Column",
    "Pupil",
    "Roster",
    "RosterError",
    "ShortName",
    "read_pasted",
    "read_roster",
    "short_names",
]

_MAX_CHOICES = 8


@dataclass(frozen=True)
class Column:
    heading: str  # empty when the list has no header
    pupils: list[Pupil]


@dataclass(frozen=True)
class Roster:
    columns: list[Column]  # never empty; the best guess is first
    left_out: int  # rows below the header that add no pupil to the first column
    sure: bool  # false if no column seems to hold names, so the teacher must choose


def read_roster(data: bytes) -> Roster:
    """Read an uploaded file, or raise RosterError."""
    if len(data) > MAX_BYTES:
        raise RosterError(Cause.TOO_BIG)
    return _read_sheets(open_upload(data))


def read_pasted(text: str) -> Roster:
    """Read typed or pasted text, or raise RosterError."""
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise RosterError(Cause.TOO_BIG)
    return _read_sheets([read_text(text)])


def _read_sheets(sheets: list[Sheet]) -> Roster:
    found: list[tuple[str, Roster]] = []
    errors = []
    for sheet in sheets:
        if sheet.rows:
            try:
                found.append((sheet.title, _read_sheet(sheet)))
            except RosterError as error:
                errors.append(error)
    if not found:
        raise errors[0] if errors else RosterError(Cause.EMPTY)
    if any(error.cause is Cause.TOO_MANY_ROWS for error in errors):
        raise RosterError(Cause.TOO_MANY_ROWS)
    # A sheet headed "First name" beats a cover sheet.
    found.sort(key=lambda pair: (not pair[1].sure, not pair[1].columns[0].heading))
    best = found[0][1]
    others = [
        Column(f"{title}: {roster.columns[0].heading}".removesuffix(": "), roster.columns[0].pupils)
        for title, roster in found[1:]
    ]
    return replace(best, columns=[best.columns[0], *others, *best.columns[1:]][:_MAX_CHOICES])


def _read_sheet(sheet: Sheet) -> Roster:
    table = divide(sheet.rows)
    if not table.rows:
        raise RosterError(Cause.EMPTY)
    total = len(table.rows)
    rows = [] if table.lists_staff else pupils_rows(without_staff_sections(table.rows), table.kinds)
    # Titles would mislead the choice of columns, so they go first.
    table = replace(table, rows=[row for row in rows if not is_title(row)])
    likely = likely_readings(table, sheet.surname_first)
    readings = likely + other_readings(table)
    if readings:
        rows = [row for row in table.rows if not is_not_a_child(readings[0].written(row))]
        table = replace(table, rows=rows)
    columns: list[Column] = []
    for reading in readings[: 2 * _MAX_CHOICES]:
        pupils = _pupils(table, reading)
        if pupils and all(_firsts(pupils) != _firsts(column.pupils) for column in columns):
            columns.append(Column(table.headings[(reading.first + reading.full)[0]], pupils))
    if not columns:
        raise RosterError(Cause.NO_NAMES if table.rows else Cause.NO_PUPILS)
    return Roster(columns, total - len(columns[0].pupils), sure=bool(likely))


def _pupils(table: Table, reading: Reading) -> list[Pupil]:
    """One pupil a row, except that a child who is listed again counts once."""
    id_places = table.places(Kind.IDENTITY, Kind.USERNAME)
    pupils = []
    seen = set()
    for row in table.rows:
        pupil = reading.pupil(row)
        identity = "".join(row[place].casefold() for place in id_places)
        child = (name_key(pupil.first), name_key(pupil.surname), identity)
        if pupil.first and child not in seen:
            pupils.append(pupil)
        if pupil.surname or identity:  # a first name alone may well be two children
            seen.add(child)
    return pupils


def _firsts(pupils: list[Pupil]) -> list[str]:
    return [pupil.first for pupil in pupils]
