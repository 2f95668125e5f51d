"""Typed lists and delimited text."""

import csv
import re
from itertools import islice

from mathdice.files.headings import find_header
from mathdice.files.pupils import starts_like_name
from mathdice.files.refusals import MAX_ROWS, Cause, RosterError
from mathdice.files.sheet import TOP_ROWS, Row, Sheet, tidy_rows

_DELIMITERS = "\t;|,"
_COMMAS = str.maketrans("،，、؛；", ",,,;;")
_AND = re.compile(r"(?:^| )(?:and|und|et|&) ")
_GAP = re.compile(" {2,}")
_JUNIOR = re.compile(r", [JS]r\b\.?")
# A quoted cell may run over several lines.
_MAX_LINES = 10 * MAX_ROWS
_MAX_LINE = 100_000
_LINE = re.compile("[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")  # as str.splitlines divides


def read_text(text: str) -> Sheet:
    # One at a time: a million short lines, split at once, take twenty times their size in memory.
    found = (line[0] for line in _LINE.finditer(text.lstrip("\ufeff").replace("\0", "")))
    lines = list(islice((line for line in found if line.strip(_DELIMITERS + " ")), _MAX_LINES + 1))
    if len(lines) > _MAX_LINES:
        raise RosterError(Cause.TOO_MANY_ROWS)
    if any(len(line) > _MAX_LINE for line in lines):
        raise RosterError(Cause.UNREADABLE)
    lines = [
        _JUNIOR.sub("", line.translate(_COMMAS)) for line in lines if not line.lower().startswith("sep=")
    ]
    lines = _aligned_to_tabs(lines)
    top = lines[:TOP_ROWS]
    delimiter = max(_DELIMITERS, key=lambda delimiter: _fit(top, delimiter))
    if delimiter == "\t" and not any("\t" in line.strip() for line in lines):  # only indented
        lines = [line.strip() for line in lines]
    cells = _split(lines, delimiter)
    rows = tidy_rows(cells)
    header = find_header(rows)
    if header is not None and sum(map(bool, rows[header])) > 1:
        return Sheet(rows)
    typed = delimiter == "," and any(", " in line for line in top)
    if names := _running_names(cells[0 if header is None else header + 1 :], typed):
        return Sheet(tidy_rows([name] for name in names))
    if header is not None and typed:  # "Name" above "Lind, Ada"
        return Sheet(tidy_rows([", ".join(filter(None, row))] for row in rows))
    return Sheet(rows, surname_first=typed)


def _aligned_to_tabs(lines: list[str]) -> list[str]:
    """Columns lined up with spaces, as in a printed report, if a header shows them to be columns."""
    top = [line for line in lines[:TOP_ROWS] if not set(line) & set(_DELIMITERS)]
    if not _fit([_GAP.sub("\t", line.strip()) for line in top], "\t")[0]:
        return lines
    return [_GAP.sub("\t", line.strip()) for line in lines]


def _fit(lines: list[str], delimiter: str) -> tuple[bool, int]:
    """A delimiter fits if it reveals a header, and then by how many lines it divides."""
    rows = tidy_rows(_split(lines, delimiter))
    header = find_header(rows)
    divided = sum(len(row) > 1 for row in _split([line.strip() for line in lines], delimiter))
    return header is not None and sum(map(bool, rows[header])) > 1, divided


def _split(lines: list[str], delimiter: str) -> list[Row]:
    try:
        ended = (line + "\n" for line in lines)
        return list(csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:  # a stray quote must not swallow the children below it
        return [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines]


def _running_names(rows: list[Row], typed: bool) -> list[str]:
    """The names of "Ada, Ben and Chloe"; none if each row is one child."""
    if len(rows) > 1 and not typed:
        return []
    filled = [[cell.strip() for cell in row if cell.strip()] for row in rows]
    if sum(map(len, filled)) > _MAX_LINES:
        return []
    lines = [[name for cell in row for name in _AND.split(cell) if name] for row in filled]
    listed = [line for line in lines if len(line) > 1]
    if not listed or not all(starts_like_name(name) for line in listed for name in line[1:]):
        return []
    if len(lines) > 1:
        # "Lind, Ada" is one child, and so is "Lind, Ada, Robins" when the third word recurs.
        thirds = [line[2] for line in listed if len(line) > 2]
        if 2 * len(thirds) < len(listed) or len(set(thirds)) < len(thirds):
            return []
    return [name.rpartition(": ")[2] for line in lines for name in line]
