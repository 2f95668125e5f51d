"""Putting a backup in the database's place."""

import sqlite3
from contextlib import closing
from pathlib import Path

from mathdice.storage.backups import Occasion, back_up, draft_in, fill_draft, put_in_place, set_aside
from mathdice.storage.checking import DamagedError, UnusableError, check_file, companions_of, log_of


def restore(backup: Path, database: Path) -> Path | None:
    """Returns where the database that it replaced is kept. Raises UnusableError for a bad backup."""
    if check_file(backup, thorough=True) is None:
        raise DamagedError("is empty")
    with draft_in(database.parent) as draft:
        fill_draft(draft, backup)
        # Or the old games that were wanted back would be forgotten again before the owner could say no.
        with closing(sqlite3.connect(draft)) as restored, restored:
            restored.execute("DELETE FROM settings WHERE name = 'months_kept'")
        kept = _keep(database) if database.exists() or log_of(database).exists() else None
        # The old log would be played into the new file.
        for leftover in companions_of(database):
            leftover.unlink(missing_ok=True)
        put_in_place(draft, database)
    return kept


def _keep(database: Path) -> Path:
    try:
        sound = database.exists() and check_file(database, thorough=True)
    except UnusableError:
        sound = False
    if not sound:
        return set_aside(database)
    # Leaving WAL mode folds the log in, and fails while any other program has the database open.
    with closing(sqlite3.connect(database, timeout=0)) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")
    return back_up(database, Occasion.RESTORE)
