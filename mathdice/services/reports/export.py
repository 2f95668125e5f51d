"""Results as the rows of a spreadsheet; docs/dashboard.md describes the columns."""

from collections.abc import Iterator, Sequence
from datetime import tzinfo
from functools import cache

from sqlalchemy import func, select

from mathdice.files.spreadsheets import Cell
from mathdice.learning.ladder import family_of
from mathdice.rules.ways import ways, write_way
from mathdice.services.reports.batches import in_batches
from mathdice.services.reports.counting import reports_by_child
from mathdice.services.reports.scope import Scope, held_back
from mathdice.storage.database import db
from mathdice.storage.people import Child, SchoolClass
from mathdice.storage.results import Chance, read_dice

_CHANCE_COLUMNS = (
    *("class", "child", "time", "dice", "number", "ways", "look", "outcome", "typed"),
    *("fact", "family", "slips", "kind", "game", "throw", "lesson", "hinted"),
)
_CHILD_COLUMNS = (
    *("class", "child", "found", "chances", "fair_found", "fair_chances", "picked_found", "picked_chances"),
    *("missed", "found_with_hint", "claims_made", "claims", "right_sums", "wrong_tries", "right_passes"),
)


def chance_rows(scope: Scope, zone: tzinfo | None) -> Iterator[Sequence[Cell]]:
    """The headings, then one row for each chance in the order of play."""
    yield _CHANCE_COLUMNS
    yield from _chances(scope, zone, held_back(scope))


def every_chance_row() -> Iterator[Sequence[Cell]]:
    """The same for the whole installation, class by class, in the server's time zone."""
    yield _CHANCE_COLUMNS
    for class_id in db.session.scalars(
        select(SchoolClass.id).filter_by(deleted=False).order_by(SchoolClass.id)
    ).all():
        child_ids = db.session.scalars(select(Child.id).filter_by(class_id=class_id)).all()
        yield from _chances(Scope(tuple(child_ids)), None, ())


def child_rows(scope: Scope) -> Iterator[Sequence[Cell]]:
    """The headings, then each child's totals."""
    yield _CHILD_COLUMNS
    names, reports = _names(scope), reports_by_child(scope)
    for child_id, report in reports.items():
        count = report.total
        own = (count.found, count.chances, *count.fair, *count.picked, count.missed, count.hinted)
        sums = (count.right_sums, report.wrong_tries, report.right_passes)
        yield (*names[child_id], *own, count.claimed, count.claims, *sums)


def _chances(scope: Scope, zone: tzinfo | None, hidden: Sequence[int]) -> Iterator[Sequence[Cell]]:
    names, held = _names(scope), set(hidden)
    first, last = db.session.execute(
        select(func.min(Chance.id), func.max(Chance.id)).where(*scope.of(Chance))
    ).one()
    query = select(
        *(Chance.id, Chance.child_id, Chance.at, Chance.unspent, Chance.number, Chance.claim, Chance.outcome),
        *(Chance.typed, Chance.slips, Chance.hinted),
        *(Chance.dice_source, Chance.game_id, Chance.throw, Chance.lesson_id),
    )
    # By an index on the child, every batch would sort all the rows. "+ 0" has them read in order instead.
    query = query.where((Chance.child_id + 0).in_(names), *scope.filters(Chance), Chance.id <= (last or 0))
    for row in in_batches(query, after=[(first or 0) - 1]):
        chance_id, child_id, at, dice, number, claim, outcome, tries, slips, hinted, *played = row
        every_way, fact, family = _ways(dice, number)
        typed = " | ".join(tries)
        if chance_id in held:
            every_way = typed = fact = family = slips = ""
        asked = (at.astimezone(zone), dice, number, every_way, "claim" if claim else "own")
        yield (*names[child_id], *asked, outcome, typed, fact, family, slips, *played, int(hinted))


def _names(scope: Scope) -> dict[int, tuple[str, str]]:
    query = (
        select(Child.id, SchoolClass.name, Child.name).join(SchoolClass).where(Child.id.in_(scope.child_ids))
    )
    return {child_id: (class_name, name) for child_id, class_name, name in db.session.execute(query)}


@cache
def _ways(dice: str, number: int) -> tuple[str, str, str]:
    """All of them, the one that the chance counts under, and its family."""
    found = ways(read_dice(dice), number)
    return " or ".join(map(write_way, found)), write_way(found[0]), family_of(found[0])
