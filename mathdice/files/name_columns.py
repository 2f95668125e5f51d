"""The ways to read names from a table, likeliest first."""

import re
from dataclasses import dataclass

from mathdice.files.headings import Kind
from mathdice.files.pupils import Pupil, bare_name, join_name, split_name, starts_like_name
from mathdice.files.sheet import Row
from mathdice.files.table import Table
from mathdice.rules.names import name_key

_SAMPLE = 100
_SURNAME_START = re.compile(r"O['’]\w|Ma?c[A-Z]|(?i:de|del|da|dos|di|van|von|le|la) \w")
_OFFERED = (Kind.PREFERRED_SURNAME, Kind.SURNAME, Kind.USERNAME, Kind.UNKNOWN)


@dataclass(frozen=True)
class Reading:
    """The columns that hold each part of a name. In each part, the first cell that is filled counts."""

    first: tuple[int, ...] = ()
    surname: tuple[int, ...] = ()
    full: tuple[int, ...] = ()
    surname_first: bool = False

    @property
    def places(self) -> tuple[int, ...]:
        return self.first + self.surname + self.full

    def pupil(self, row: Row) -> Pupil:
        first, surname, full = (
            next(filter(None, (bare_name(row[place]) for place in part)), "")
            for part in (self.first, self.surname, self.full)
        )
        if not full:
            if self.surname_first and first.islower() and not surname.islower():  # "Ben Okoro, new"
                first = ""
            return join_name(first, surname)
        whole = split_name(full, surname_first=self.surname_first)
        return join_name(first or whole.first, surname or whole.surname)

    def written(self, row: Row) -> str:
        """The name as it stands in the row, asides and all."""
        return " ".join(filter(None, (row[place] for place in sorted(self.places))))


def likely_readings(table: Table, surname_first: bool) -> list[Reading]:
    """Readings that the headings vouch for or, without a header, the look of the cells."""
    return _by_heading(table) if table.has_header else _by_content(table, surname_first)


def other_readings(table: Table) -> list[Reading]:
    """Each remaining column that a teacher might still choose."""
    return [
        Reading(full=(place,)) if table.kinds[place] is Kind.UNKNOWN else Reading(first=(place,))
        for place in table.places(*_OFFERED)
        if _holds_words(table, place) and (table.kinds[place] is not Kind.UNKNOWN or _varies(table, place))
    ]


def _by_heading(table: Table) -> list[Reading]:
    def filled(*kinds: Kind) -> tuple[int, ...]:
        return tuple(place for place in table.places(*kinds) if _holds_words(table, place))

    preferred, first, name = filled(Kind.PREFERRED), filled(Kind.FIRST), filled(Kind.NAME)
    surname = filled(Kind.PREFERRED_SURNAME, Kind.SURNAME)
    full = filled(Kind.FULL, Kind.SURNAME_THEN_FIRST)
    if name and surname and not first:  # "Nombre, Apellidos"
        first = name
    elif name and first and not surname and not _repeats(table, first[0], name[0]):  # "Name, Vorname"
        surname = name
    else:
        full += name
    wholes = [
        Reading(full=(place,), surname_first=table.kinds[place] is Kind.SURNAME_THEN_FIRST) for place in full
    ]
    if not preferred + first:
        return wholes
    rest = wholes[0] if wholes else Reading()
    choices = [preferred + first] + ([first] if preferred and first else [])
    return [Reading(choice, surname, rest.full, rest.surname_first) for choice in choices] + wholes


def _by_content(table: Table, surname_first: bool) -> list[Reading]:
    places = [place for place in table.places(Kind.UNKNOWN) if _holds_names(table, place)]
    if not places:
        return []
    left = places[0]
    if left + 1 not in places:
        return [Reading(full=(left,))]
    left_cells, right_cells = _cells(table, left), _cells(table, left + 1)
    if surname_first:
        return [Reading((left + 1,), (left,), surname_first=True), Reading(full=(left,))]
    if _surnames_lead(left_cells, right_cells):
        return [Reading((left + 1,), (left,)), Reading((left,), (left + 1,))]
    if _mostly([" " in cell for cell in left_cells]) or not _mostly([bool(r[left + 1]) for r in table.rows]):
        return [Reading(full=(left,))]
    return [Reading((left,), (left + 1,)), Reading((left + 1,), (left,))]


def _surnames_lead(left: list[str], right: list[str]) -> bool:
    """Whether capitals ("LIND") or particles ("O'Neill", "de la Cruz") mark the left column as surnames."""
    if all(map(str.isupper, left)) and not any(map(str.isupper, right)):
        return True
    return any(map(_SURNAME_START.match, left)) and not any(map(_SURNAME_START.match, right))


def _cells(table: Table, place: int) -> list[str]:
    return [row[place] for row in table.rows if row[place]][:_SAMPLE]


def _mostly(answers: list[bool]) -> bool:
    return any(answers) and 2 * sum(answers) >= len(answers)


def _holds_words(table: Table, place: int) -> bool:
    return _mostly([bool(bare_name(cell)) for cell in _cells(table, place) if any(map(str.isalnum, cell))])


def _holds_names(table: Table, place: int) -> bool:
    return _mostly([starts_like_name(cell) for cell in _cells(table, place)]) and (
        len(table.kinds) == 1 or _varies(table, place)
    )


def _varies(table: Table, place: int) -> bool:
    """Names differ from row to row, unlike a class or a house."""
    cells = _cells(table, place)
    return len(cells) < 3 or 2 * len(set(cells)) > min(len(cells), 30)


def _repeats(table: Table, part: int, whole: int) -> bool:
    rows = [row for row in table.rows[:_SAMPLE] if row[part] and row[whole]]
    return _mostly([" " in row[whole] and name_key(row[part]) in name_key(row[whole]) for row in rows])
