"""Moving a school from SQLite to PostgreSQL."""

from flask import Flask
from sqlalchemy import delete
from sqlalchemy.exc import DBAPIError

from mathdice.config import StartupError
from mathdice.services.transaction import transaction
from mathdice.services.upkeep.settings import SECRET_KEY
from mathdice.storage.copying import copy_tables, count_rows
from mathdice.storage.database import db
from mathdice.storage.postgres import cause_of
from mathdice.storage.settings import Setting


def move_school(source: Flask, target: Flask) -> dict[str, int]:
    """All of it or none. Returns the rows in each table, which are the same on both sides."""
    with source.app_context():
        sqlite = db.engine
    with target.app_context(), sqlite.connect() as old:
        try:
            with transaction() as tx:
                new = tx.session.connection()
                new.execute(delete(Setting))  # all that starting up has put there
                if any(count_rows(new).values()):
                    raise StartupError("The PostgreSQL database is in use already. Move into an empty one.")
                copy_tables(old, new)
                counts, copied = count_rows(old), count_rows(new)
                if short := [name for name in counts if counts[name] != copied[name]]:
                    raise StartupError(f"Nothing was moved, as the counts differ in: {', '.join(short)}.")
                # The key comes too, so that printed cards work and browsers stay signed in.
                tx.session.merge(Setting(name=SECRET_KEY, value=str(source.secret_key)))
        except DBAPIError as error:
            raise StartupError(f"Nothing was moved: {cause_of(error, db.engine.url)}.") from None
    return counts
