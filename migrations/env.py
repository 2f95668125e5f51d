"""How Alembic runs the revisions: all in one transaction."""

from contextlib import closing, nullcontext

from alembic import context
from flask import current_app

from mathdice.storage.database import db, on_postgres, options_for_writing
from mathdice.storage.migrating import guarding_sqlite
from mathdice.storage.postgres import take_lock

with db.engine.connect().execution_options(**options_for_writing()) as connection:
    if not on_postgres():
        # Batch mode alters a table by dropping it, which would cascade to the rows that point at it.
        with closing(connection.connection.cursor()) as cursor:
            cursor.execute("PRAGMA foreign_keys=OFF")
    context.configure(
        connection=connection,
        target_metadata=db.metadata,
        transactional_ddl=True,
        **current_app.extensions["migrate"].configure_args,
    )
    try:
        with context.begin_transaction():
            if on_postgres():  # of processes that start together, one migrates and the rest wait
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                take_lock(connection, "migrations")
            with nullcontext() if on_postgres() else guarding_sqlite(connection):
                context.run_migrations()
    finally:
        connection.invalidate()  # it must not go back to the pool with foreign keys off
