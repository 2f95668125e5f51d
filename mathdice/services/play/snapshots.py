"""The latest snapshot of each game in play, so that a move reads one row and not the whole table."""

import threading
from collections.abc import Collection
from dataclasses import replace

from cachetools import TTLCache
from flask import current_app
from sqlalchemy import bindparam, select

from mathdice.services.play.goals import Progress
from mathdice.services.play.tables import Table, read_tables
from mathdice.services.transaction import open_transaction
from mathdice.storage.database import db
from mathdice.storage.games import Goal, StoredGame
from mathdice.storage.people import SchoolClass

_VERSIONS = (
    select(StoredGame.id, StoredGame.class_id, StoredGame.version, SchoolClass.roster_version)
    .add_columns(Goal.squares, Goal.goal)
    .join(SchoolClass, SchoolClass.id == StoredGame.class_id)
    .outerjoin(Goal, Goal.id == StoredGame.goal_id)
)
_OF_ONE = _VERSIONS.where(StoredGame.id == bindparam("id"))
_OF_MANY = _VERSIONS.where(StoredGame.id.in_(bindparam("ids", expanding=True)))


class Snapshots:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tables: TTLCache[int, Table] = TTLCache(maxsize=4096, ttl=120)  # both only to free memory

    def get(self, game_id: int) -> Table | None:
        with self._lock:
            return self._tables.get(game_id)

    def put(self, table: Table) -> None:
        with self._lock:
            held = self._tables.get(table.id, table)
            newer = (table.version, table.roster_version) >= (held.version, held.roster_version)
            if newer or table.class_id != held.class_id:
                self._tables[table.id] = table


def snapshots() -> Snapshots:
    cache: Snapshots = current_app.extensions["snapshots"]
    return cache


def find_table(game_id: int) -> Table | None:
    return next(iter(find_tables([game_id])), None)


def find_tables(game_ids: Collection[int]) -> list[Table]:
    """In no particular order. A snapshot is used only while the database has both of its versions."""
    tx = open_transaction()
    if tx and not tx.is_move:  # it may have changed rows, and raises the roster's version only as it commits
        return read_tables(list(game_ids))
    if len(game_ids) == 1:
        rows = db.session.connection().execute(_OF_ONE, {"id": next(iter(game_ids))})
    else:
        rows = db.session.connection().execute(_OF_MANY, {"ids": list(game_ids)})
    cache, found, stale = snapshots(), [], []
    for game_id, *versions, squares, goal in rows:
        table = cache.get(game_id)
        # A game can pass to another class, whose roster has a count of its own.
        if table and [table.class_id, table.version, table.roster_version] == versions:
            found.append(replace(table, progress=Progress(squares, goal)) if goal else table)
        else:
            stale.append(game_id)
    for table in read_tables(stale) if stale else ():
        found.append(table)
        if tx is None:  # a move's snapshot is cached as it commits
            cache.put(table)
    return found
