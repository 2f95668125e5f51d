"""A sheet divided into its headings and the rows below them."""

from dataclasses import dataclass

from mathdice.files.headings import Kind, find_header, kind_of
from mathdice.files.left_out import is_role, is_status, mentions_pupils
from mathdice.files.pupils import bare_name, looks_like_name
from mathdice.files.refusals import MAX_ROWS, Cause, RosterError
from mathdice.files.sheet import Row


@dataclass(frozen=True)
class Table:
    headings: Row  # all blank when the list has no header
    kinds: list[Kind]
    rows: list[Row]

    @property
    def has_header(self) -> bool:
        return any(self.headings)

    @property
    def lists_staff(self) -> bool:
        """A staff export gives every row a staff id of its own; classmates share their teacher's."""
        if any(map(mentions_pupils, self.headings)):
            return False
        return len(self.rows) > 1 and any(
            len({row[place] for row in self.rows} - {""}) == len(self.rows)
            for place in self.places(Kind.STAFF_ID)
        )

    def places(self, *kinds: Kind) -> list[int]:
        return [place for wanted in kinds for place, kind in enumerate(self.kinds) if kind is wanted]


def divide(rows: list[Row]) -> Table:
    header = find_header(rows)
    if header is None and _starts_with_unknown_header(rows):
        header = 0
    body = _below_bare_title(rows) if header is None else rows[header + 1 :]
    if len(body) > MAX_ROWS:
        raise RosterError(Cause.TOO_MANY_ROWS)
    if header is None:
        kinds = [_kind_from_cells([cell for cell in column if cell]) for column in zip(*body, strict=True)]
        return Table([""] * len(kinds), kinds, body)
    headings = rows[header]
    # Printed reports repeat the header on every page.
    table = Table(headings, [kind_of(cell) for cell in headings], [row for row in body if row != headings])
    return _stacked(table)


def _stacked(table: Table) -> Table:
    """A list printed in blocks side by side ("No, Name, No, Name"), as one block."""
    headings = table.headings
    start = next(place for place, heading in enumerate(headings) if heading)
    if headings.count(headings[start]) < 2:
        return table
    width = headings.index(headings[start], start + 1) - start

    def block(row: Row, left: int) -> Row:
        return (row[left : left + width] + [""] * width)[:width]

    lefts = range(start, len(headings), width)
    if any(block(headings, left) != block(headings, start) for left in lefts):
        return table
    rows = [cells for left in lefts for row in table.rows if any(cells := block(row, left))]
    if len(rows) > MAX_ROWS:
        raise RosterError(Cause.TOO_MANY_ROWS)
    return Table(block(headings, start), table.kinds[start : start + width], rows)


def _below_bare_title(rows: list[Row]) -> list[Row]:
    """A lone word above rows of three cells or more is a title, even if it could be a name."""
    widths = [sum(map(bool, row)) for row in rows]
    return rows[1:] if widths[0] == 1 and min(widths[1:], default=0) > 2 else rows


def _starts_with_unknown_header(rows: list[Row]) -> bool:
    """A word above a column of dates or numbers is a heading, in whatever language."""
    if not all(looks_like_name(cell) for cell in rows[0] if len(cell) > 1) or sum(map(bool, rows[0])) < 2:
        return False
    return any(
        looks_like_name(top) and any(rest) and not any(map(bare_name, rest))
        for top, *rest in zip(*rows, strict=True)
    )


def _kind_from_cells(cells: list[str]) -> Kind:
    if 2 * sum(map(is_role, cells[:50])) > len(cells[:50]):
        return Kind.ROLE
    if 2 * sum(map(is_status, cells[:50])) > len(cells[:50]):
        return Kind.STATUS
    return Kind.UNKNOWN if any(map(bare_name, cells)) else Kind.IDENTITY
