"""The latest picture of each game in play, so that a move reads one row and not the whole table.

A picture is used only while the database still has its version, so whatever changes what a picture shows
must `touch` the game. One that is overlooked mends itself when the picture is next read afresh.
"""

import time
from collections.abc import Collection
from dataclasses import replace

from flask import current_app
from sqlalchemy import bindparam, select

from mathdice.services.lately import LatelyUsed
from mathdice.services.play.climbs import progress
from mathdice.services.play.tables import Table, tables_of
from mathdice.storage.database import db
from mathdice.storage.games import StoredGame

KEPT_SECONDS = 60

_VERSION = select(StoredGame.version).where(StoredGame.id == bindparam("id"))
_LOCK = _VERSION.with_for_update()
_VERSIONS = select(StoredGame.id, StoredGame.version).where(
    StoredGame.id.in_(bindparam("ids", expanding=True))
)


def find_table(game_id: int) -> Table | None:
    version = db.session.connection().scalar(_VERSION, {"id": game_id})
    table = None if version is None else _kept(game_id, version) or next(iter(_read([game_id])), None)
    return table and _with_climb(table)


def find_tables(game_ids: Collection[int]) -> list[Table]:
    """In no particular order, and each with its climb as of its own latest move."""
    versions = db.session.connection().execute(_VERSIONS, {"ids": list(game_ids)})
    kept = {game_id: _kept(game_id, version) for game_id, version in versions}
    return [*filter(None, kept.values()), *_read([game_id for game_id in kept if not kept[game_id]])]


def locked_table(game_id: int) -> Table:
    """For use at the start of a writing transaction."""
    version = db.session.connection().execute(_LOCK, {"id": game_id}).scalar_one()
    return _with_climb(_kept(game_id, version) or _read([game_id])[0])


def keep(table: Table) -> None:
    """The picture after a move, once that is committed."""
    if before := _pictures().get(table.id):
        _pictures().put(table.id, (table, before[1]))


def _kept(game_id: int, version: int) -> Table | None:
    table, read_at = _pictures().get(game_id) or (None, 0)
    return table if table and table.version == version and time.monotonic() - read_at < KEPT_SECONDS else None


def _with_climb(table: Table) -> Table:
    """Other tables move a class climb on, and touch no game but their own."""
    return replace(table, climb=progress(table.climb_id)) if table.climb_id else table


def _read(game_ids: list[int]) -> list[Table]:
    if not game_ids:
        return []
    games = select(StoredGame).where(StoredGame.id.in_(game_ids)).execution_options(populate_existing=True)
    tables = tables_of(db.session.scalars(games).all())
    for table in tables:
        _pictures().put(table.id, (table, time.monotonic()))
    return tables


def _pictures() -> LatelyUsed[tuple[Table, float]]:
    pictures: LatelyUsed[tuple[Table, float]] = current_app.extensions["pictures"]
    return pictures
