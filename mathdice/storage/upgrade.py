"""Opening the database and bringing its schema up to date."""

from pathlib import Path

from alembic import command
from alembic.util import CommandError
from flask import Flask
from flask_migrate import Migrate
from sqlalchemy.exc import DBAPIError

from mathdice.config import MIGRATIONS, StartupError
from mathdice.storage import climbs, games, lessons, people, results, settings, sign_ins
from mathdice.storage.connecting import DATABASE_FILE, connect
from mathdice.storage.database import db

# Alembic compares the database with the tables that have been imported.
_TABLES = (climbs, games, lessons, people, results, settings, sign_ins)


def open_database(app: Flask, folder: Path) -> None:
    file = folder / DATABASE_FILE
    connect(app, folder)
    # Alembic reads the folder's name as a setting, in which % is special.
    migrate = Migrate(app, db, directory=str(MIGRATIONS).replace("%", "%%"))
    with app.app_context():
        try:
            command.upgrade(migrate.get_config(), "head")  # type: ignore[arg-type]
        except DBAPIError as error:
            raise StartupError(f"Cannot open the database {file}: {error.orig}.") from error
        except CommandError as error:
            raise StartupError(f"The database {file} is from a newer MathDice. Update MathDice.") from error
