"""The preview of a class list. All that is kept of the list, between requests, is in the page's own forms."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

from flask import abort, request
from flask_babel import gettext

from mathdice.files.refusals import MAX_ROWS
from mathdice.files.roster import Roster, short_names
from mathdice.rules.names import MAX_NAME, clean_name, name_key
from mathdice.storage.people import Child

_LABEL_NAMES = 3
_MAX_HEADING = 60


@dataclass(frozen=True, slots=True)
class Choice:
    """A column that may hold the names, already cut down to what would be stored."""

    heading: str
    names: list[str]

    @property
    def sample(self) -> str:
        return ", ".join(self.names[:_LABEL_NAMES]) + ("…" if len(self.names) > _LABEL_NAMES else "")


@dataclass(slots=True)
class Row:
    name: str
    ticked: bool
    namesake: Child | None
    error: str = ""

    @classmethod
    def offer(cls, name: str, there: Mapping[str, Child]) -> Self:
        namesake = there.get(name_key(name))
        return cls(name, namesake is None, namesake)


def choices_in(roster: Roster, existing: Collection[str]) -> list[Choice]:
    return [
        Choice(column.heading[:_MAX_HEADING], [short.name for short in short_names(column.pupils, existing)])
        for column in roster.columns
    ]


def sent_choices() -> list[Choice]:
    columns = zip(request.form.getlist("heading"), request.form.getlist("column"), strict=False)
    return [Choice(heading, names.splitlines()[:MAX_ROWS]) for heading, names in columns]


def sent_rows(there: Mapping[str, Child]) -> list[Row]:
    names, ticked = request.form.getlist("name"), set(request.form.getlist("add"))
    if len(names) > MAX_ROWS:
        abort(413)
    return [Row(name, str(place) in ticked, there.get(name_key(name))) for place, name in enumerate(names)]


def check_rows(rows: list[Row]) -> bool:
    """Whether the ticked rows can be added. Those that cannot are given an error."""
    ticked = [row for row in rows if row.ticked]
    # A form that is sent twice finds everybody there, and that is no mistake.
    repeated = all(row.namesake for row in ticked)
    seen = set()
    for row in ticked:
        name = clean_name(row.name)
        if not name:
            row.error = gettext("Type a name, or untick this row.")
        elif len(name) > MAX_NAME:
            row.error = gettext("A name can have %(most)d characters at most.", most=MAX_NAME)
        elif name_key(name) in seen or (row.namesake and not row.namesake.archived and not repeated):
            row.error = gettext("Another child has this name. Add a letter, or untick this row.")
        seen.add(name_key(name))
    return not any(row.error for row in ticked)
