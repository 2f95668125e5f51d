"""Opening the database and bringing its schema up to date."""

import os
import shutil
import sqlite3
from functools import partial
from pathlib import Path

from flask import Flask
from flask_migrate import Migrate
from sqlalchemy import URL, event
from sqlalchemy.exc import DBAPIError

from mathdice.config import DATABASE_FILE, MIGRATIONS, MOVED_FILE, StartupError
from mathdice.storage import games, lessons, people, results, settings, sign_ins
from mathdice.storage.backups import Occasion, back_up, backups_of
from mathdice.storage.checking import (
    DamagedError,
    UnusableError,
    check_file,
    connect_to_read,
    log_of,
    revisions,
)
from mathdice.storage.database import begin_on_sqlite, connect_to_write, db
from mathdice.storage.migrating import migrate
from mathdice.storage.postgres import URL_SETTING
from mathdice.storage.sqlite_file import SqliteFile, sqlite_file

# Alembic compares the database with the tables that have been imported.
_TABLES = (games, lessons, people, results, settings, sign_ins)


def open_sqlite(app: Flask, folder: Path, *, only_to_read: bool = False) -> None:
    """`only_to_read` makes no file, not even SQLite's own, and so works on a full disk."""
    file = folder / DATABASE_FILE
    revision = _checked(file)
    up_to_date = revision == revisions()[0]
    if revision and not up_to_date:
        _back_up_first(file)
    only_to_read &= up_to_date
    if not file.exists():
        file.touch()
    app.config["SQLALCHEMY_DATABASE_URI"] = URL.create("sqlite", database=str(file))
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {
        "creator": partial(connect_to_read if only_to_read else connect_to_write, file),
        "hide_parameters": True,  # errors reach the log, which must not hold names or tokens
        "pool_size": 8,
        "max_overflow": 32,
        "pool_use_lifo": True,  # a connection loses its cached pages whenever another one writes
    }
    db.init_app(app)
    Migrate(app, db, directory=str(MIGRATIONS).replace("%", "%%"))  # to Alembic, % is special
    with app.app_context():
        event.listen(db.engine, "begin", begin_on_sqlite)
        try:
            if not up_to_date:
                migrate()
            if not only_to_read:
                app.extensions["sqlite file"] = SqliteFile(app, file, db.engine)
        except (DBAPIError, sqlite3.Error) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            if shutil.disk_usage(folder).free < 1_000_000:  # SQLite says only "disk I/O error"
                cause = "the disk is full. Delete some other files, and start again"
            raise StartupError(f"Cannot open {file}: {cause}.") from error


def close_database(app: Flask) -> None:
    with app.app_context():
        if file := sqlite_file():
            file.close()
        db.engine.dispose()


def _checked(file: Path) -> str | None:
    """The revision of its schema, or None for a new installation."""
    if not file.exists() and (moved := file.with_name(MOVED_FILE)).exists():
        raise StartupError(
            f"These records were moved to PostgreSQL: set {URL_SETTING}. "
            f'To go back to the old ones, run: mathdice restore "{moved}" --data-dir "{file.parent}"'
        )
    was_used = backups_of(file) or (log_of(file).exists() and log_of(file).stat().st_size)
    try:
        revision = check_file(file) if file.exists() else None
        if revision is None and was_used:
            raise DamagedError("has been emptied" if file.exists() else "is missing")
    except UnusableError as error:
        message = f"The database {file} {error}. Nothing was changed."
        if isinstance(error, DamagedError):
            message += _way_back(file)
        raise StartupError(message) from error
    return revision


def _way_back(file: Path) -> str:
    # What a restore replaced may be damaged itself.
    if sound := [backup for backup in backups_of(file) if Occasion.RESTORE not in backup.name]:
        program = "uv run mathdice" if "UV_RUN_RECURSION_DEPTH" in os.environ else "mathdice"
        return f' For the latest backup, run: {program} restore "{sound[-1]}" --data-dir "{file.parent}"'
    return " Use mathdice restore FILE if you have a backup, or move the folder away to start afresh."


def _back_up_first(file: Path) -> None:
    try:
        back_up(file, Occasion.UPGRADE)
    except (OSError, sqlite3.Error, UnusableError) as error:
        raise StartupError(f"Cannot back up {file}, so it was not upgraded: {error}.") from error
