"""Making backups, and going back to one."""

import math
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import date, datetime
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from mathdice.config import DATABASE_FILE, StartupError, holding
from mathdice.storage import backups
from mathdice.storage.backups import Occasion, backup_folder, backups_of, database_file, made_at
from mathdice.storage.checking import DamagedError, check_file, open_to_read
from mathdice.storage.postgres import URL_SETTING

_USE_PG_DUMP = "The records are in PostgreSQL. Back up with pg_dump, and restore with pg_restore."


def today() -> date:
    return datetime.now().astimezone().date()


def back_up_today() -> None:
    """Unless that has been done, or the database is PostgreSQL's to look after."""
    file = database_file()
    if file and today() not in (made_at(backup).date() for backup in backups_of(file, Occasion.DAILY)):
        backups.back_up(file, Occasion.DAILY)


def back_up_latest(most_bytes: float = math.inf) -> None:
    if (file := database_file()) and file.stat().st_size <= most_bytes:
        backups.back_up(file, Occasion.LATEST)


def last_backed_up() -> datetime | None:
    file = database_file()
    return max(map(made_at, backups_of(file)), default=None) if file else None


def where_backups_are() -> Path | None:
    """None on PostgreSQL."""
    file = database_file()
    return file and backup_folder(file)


@contextmanager
def passing_copy() -> Iterator[BinaryIO]:
    """A backup to download. With a full disk, which is when it is most wanted, it is made in memory."""
    if (file := database_file()) is None:
        raise StartupError(_USE_PG_DUMP)
    with ExitStack() as stack:
        try:
            draft = stack.enter_context(backups.draft_in(file.parent))
            backups.fill_draft(draft, file)
            copy: BinaryIO = stack.enter_context(draft.open("rb"))
        except (OSError, sqlite3.OperationalError):
            copy = BytesIO(backups.in_memory(file))
        yield copy


def back_up_folder(folder: Path, target: Path | None) -> Path:
    file = _unopened(folder)
    if not file.exists():
        raise StartupError(f"There is no database in {folder}. Check --data-dir.")
    if check_file(file) is None:
        raise DamagedError("is empty")
    if target is None:
        return backups.back_up(file, Occasion.MANUAL)
    backups.copy_database(file, target)
    return target


def restore_folder(folder: Path, backup: Path) -> Path | None:
    """Returns where the database that it replaced is kept, if there was one."""
    file = _unopened(folder)
    with holding(folder, "Stop it, then restore."):
        return backups.restore(backup, file)


def contents_of(folder: Path) -> tuple[int, int]:
    """How many children and games its database holds."""
    with open_to_read(folder / DATABASE_FILE) as database:
        children, games = database.execute(
            "SELECT (SELECT count(*) FROM children), (SELECT count(*) FROM games)"
        ).fetchone()
    return children, games


def _unopened(folder: Path) -> Path:
    """Found without starting the application, which would upgrade it, or refuse it if it is damaged."""
    if os.environ.get(URL_SETTING):
        raise StartupError(_USE_PG_DUMP)
    return folder / DATABASE_FILE
