"""The latest picture of each game in play, so that a move reads one row and not the whole table.

A picture is used only while the database still has its version, so whatever changes what a picture shows
must `touch` the game. One that is overlooked mends itself when the picture is next read afresh.
"""

import time

from flask import current_app
from sqlalchemy import bindparam, select

from mathdice.services.play.tables import Table, table_of
from mathdice.storage.database import db
from mathdice.storage.games import StoredGame

KEPT_SECONDS = 60
_TIDY_AT = 2000

_VERSION = select(StoredGame.version).where(StoredGame.id == bindparam("id"))


def find_table(game_id: int) -> Table | None:
    version = db.session.connection().scalar(_VERSION, {"id": game_id})
    if version is None:
        return None
    if table := _kept(game_id, version):
        return table
    stored = db.session.get(StoredGame, game_id)
    return picture_of(stored) if stored else None


def picture_of(stored: StoredGame) -> Table:
    """Only for a game that this transaction has not changed."""
    table = _kept(stored.id, stored.version)
    if table is None:
        table, pictures = table_of(stored), _pictures()
        if len(pictures) > _TIDY_AT:
            pictures.clear()
        pictures[table.id] = (table, time.monotonic())
    return table


def keep(table: Table) -> None:
    """The picture after a move, once that is committed."""
    if before := _pictures().get(table.id):
        _pictures()[table.id] = (table, before[1])


def _kept(game_id: int, version: int) -> Table | None:
    table, read_at = _pictures().get(game_id, (None, 0))
    return table if table and table.version == version and time.monotonic() - read_at < KEPT_SECONDS else None


def _pictures() -> dict[int, tuple[Table, float]]:
    pictures: dict[int, tuple[Table, float]] = current_app.extensions.setdefault("pictures", {})
    return pictures
