"""Results as the rows of a spreadsheet; docs/dashboard.md describes the columns."""

from collections.abc import Iterator, Sequence
from datetime import tzinfo

from sqlalchemy import select

from mathdice.files.spreadsheets import Cell
from mathdice.learning.families import family_of
from mathdice.rules.ways import write_way
from mathdice.services.giving_way import give_way
from mathdice.services.reports.counting import reports_by_child
from mathdice.services.reports.scope import Scope, held_back
from mathdice.services.reports.throws import Thrown, select_thrown, thrown_of
from mathdice.storage.database import db
from mathdice.storage.people import Child, SchoolClass
from mathdice.storage.results import Chance, write_dice

_BATCH, _ROWS_AT_A_GO = 200, 4
_CHANCE_COLUMNS = (
    *("class", "child", "time", "dice", "number", "ways", "look", "outcome", "typed"),
    *("fact", "family", "slips", "kind", "game", "throw", "lesson"),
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
    for class_id in db.session.scalars(select(SchoolClass.id).order_by(SchoolClass.id)).all():
        child_ids = db.session.scalars(select(Child.id).filter_by(class_id=class_id)).all()
        yield from _chances(Scope(tuple(child_ids)), None, ())


def child_rows(scope: Scope) -> Iterator[Sequence[Cell]]:
    """The headings, then each child's totals."""
    yield _CHILD_COLUMNS
    names = _names(scope)
    for child_id, report in reports_by_child(scope).items():
        count = report.total
        own = (count.found, count.chances, *count.fair, *count.picked, count.missed, count.hinted)
        sums = (count.right_sums, report.wrong_tries, report.right_passes)
        yield (*names[child_id], *own, count.claimed, count.claims, *sums)


def _chances(scope: Scope, zone: tzinfo | None, hidden: Sequence[int]) -> Iterator[Sequence[Cell]]:
    ids = db.session.scalars(select(Chance.id).where(*scope.of(Chance)).order_by(Chance.id)).all()
    names, held = _names(scope), set(hidden)
    for first in range(0, len(ids), _BATCH):
        batch = select_thrown(Chance).where(Chance.id.in_(ids[first : first + _BATCH])).order_by(Chance.id)
        rows = db.session.execute(batch).all()
        db.session.close()  # a slow download must not keep a connection or a transaction
        for place, row in enumerate(rows):
            if row.child_id in names:  # unless they have just been merged into another child
                yield (*names[row.child_id], *_cells(thrown_of(row, held), zone))
            if place % _ROWS_AT_A_GO == 0:
                give_way()


def _names(scope: Scope) -> dict[int, tuple[str, str]]:
    query = (
        select(Child.id, SchoolClass.name, Child.name).join(SchoolClass).where(Child.id.in_(scope.child_ids))
    )
    return {child_id: (class_name, name) for child_id, class_name, name in db.session.execute(query)}


def _cells(chance: Thrown, zone: tzinfo | None) -> Sequence[Cell]:
    fact = chance.ways[0] if chance.ways else ()
    return (
        chance.at.astimezone(zone),
        write_dice(chance.unspent),
        chance.number,
        " or ".join(map(write_way, chance.ways)),
        "claim" if chance.claim else "own",
        chance.outcome,
        " | ".join(chance.typed),
        write_way(fact),
        family_of(fact) if fact else "",
        " ".join(chance.slips),
        chance.dice_source,
        chance.game_id,
        chance.throw,
        chance.lesson_id,
    )
