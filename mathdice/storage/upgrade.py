"""Opening the database and bringing its schema up to date."""

import os
import sqlite3
from pathlib import Path

from alembic import command
from alembic.util import CommandError
from flask import Flask
from flask_migrate import Migrate
from sqlalchemy.exc import DBAPIError

from mathdice.config import MIGRATIONS, StartupError
from mathdice.storage import climbs, games, lessons, people, results, settings, sign_ins
from mathdice.storage.backups import Occasion, back_up, backups_of, database_file
from mathdice.storage.checking import DamagedError, UnusableError, check_file, revisions
from mathdice.storage.connecting import connect
from mathdice.storage.database import db
from mathdice.storage.migrating import MigrationError

# Alembic compares the database with the tables that have been imported.
_TABLES = (climbs, games, lessons, people, results, settings, sign_ins)


def open_database(app: Flask, folder: Path) -> None:
    connect(app, folder)
    # Alembic reads the folder's name as a setting, in which % is special.
    migrate = Migrate(app, db, directory=str(MIGRATIONS).replace("%", "%%"))
    with app.app_context():
        file = database_file()
        if file and not file.exists() and backups_of(file):
            raise StartupError(
                f"The database {file} is missing.{_way_back(file)} To start afresh, move the backups away."
            )
        if file and file.exists() and (revision := _checked(file)):
            if revision == revisions()[0]:
                return
            _back_up_first(file)
        try:
            command.upgrade(migrate.get_config(), "head")  # type: ignore[arg-type]
        except DBAPIError as error:
            cause = str(error.orig).partition("\n")[0]
            raise StartupError(f"Cannot open {file or 'the database'}: {cause}.") from error
        except MigrationError as error:
            raise StartupError(f"The database was not upgraded, as {error}.") from error
        except CommandError as error:
            raise StartupError(
                "The database is from a newer MathDice; update MathDice to open it."
            ) from error


def close_database(app: Flask) -> None:
    """SQLite then folds in its log and removes it, with any copies that it holds of what was erased."""
    with app.app_context():
        db.engine.dispose()


def _checked(file: Path) -> str | None:
    try:
        revision = check_file(file)
        if revision is None and backups_of(file):
            raise DamagedError("has been emptied")
    except UnusableError as error:
        message = f"The database {file} {error}. It was left untouched."
        if isinstance(error, DamagedError):
            message += _way_back(file)
        raise StartupError(message) from error
    return revision


def _way_back(file: Path) -> str:
    # What a restore replaced may be damaged itself.
    if sound := [backup for backup in backups_of(file) if Occasion.RESTORE not in backup.name]:
        program = "uv run mathdice" if "UV_RUN_RECURSION_DEPTH" in os.environ else "mathdice"
        return f' For the latest backup, run: {program} restore "{sound[-1]}" --data-dir "{file.parent}"'
    return " Use mathdice restore FILE if you have a backup, or move it away to start afresh."


def _back_up_first(file: Path) -> None:
    try:
        back_up(file, Occasion.UPGRADE)
    except (OSError, sqlite3.Error, UnusableError) as error:
        raise StartupError(f"Cannot back up {file}, so it was not upgraded: {error}.") from error
