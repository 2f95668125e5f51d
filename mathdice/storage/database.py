"""The connection to the database."""

import sqlite3

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Connection, Engine, event

from mathdice.storage.columns import Base

db = SQLAlchemy(metadata=Base.metadata, session_options={"expire_on_commit": False})

# secure_delete overwrites what is erased, instead of leaving it in free pages.
_PRAGMAS = (
    "busy_timeout=5000",
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",
)


def on_postgres() -> bool:
    return db.engine.dialect.name == "postgresql"


def tune_sqlite(engine: Engine) -> None:
    @event.listens_for(engine, "connect")
    def connect(connection: sqlite3.Connection, _record: object) -> None:
        connection.isolation_level = None  # `begin` below says BEGIN itself
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A plain BEGIN that later writes fails at once if another writer got in, whatever busy_timeout says.
        if connection.get_execution_options().get("writing"):
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.connection.execute("BEGIN")  # it cannot fail, so it may go the short way
