"""Throwaway databases on the PostgreSQL server that MATHDICE_TEST_POSTGRES names."""

import os
import secrets
import time
from tempfile import TemporaryDirectory

from sqlalchemy import make_url

from mathdice.app import build_app
from mathdice.storage.database import db
from mathdice.storage.upgrade import close_database

SERVER = os.environ.get("MATHDICE_TEST_POSTGRES", "")
PATIENCE = 30

_EMPTY = ";".join(
    [
        """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND pid != pg_backend_pid()""",
        *(f"DELETE FROM {table.name}" for table in reversed(db.metadata.sorted_tables)),
        "SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S'",
    ]
)

_names = {}  # by folder, for the present test
_migrated = set()  # these are emptied and lent again, which costs a fifth of making one


def on_server(statement, *values, url=SERVER):
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else None


def database_for(folder, *, migrated=False):
    """Its URL. An app that is started again on the same folder finds the same database."""
    if folder not in _names:
        _names[folder] = _lend_migrated() if migrated else _create()
    return url_of(_names[folder])


def url_of(name):
    return make_url(SERVER).set(database=name).render_as_string(hide_password=False)


def _create():
    name = f"mathdice_test_{secrets.token_hex(6)}"
    on_server(f"CREATE DATABASE {name}")
    return name


def _lend_migrated():
    for name in _migrated - set(_names.values()):
        on_server(_EMPTY, url=url_of(name))
        return name
    _migrated.add(name := _create())
    with TemporaryDirectory() as folder:
        close_database(build_app(folder, database_url=url_of(name)))
    return name


def drop_databases(*, migrated_too=False):
    for name in set(_names.values()) - _migrated | (_migrated if migrated_too else set()):
        on_server(f"DROP DATABASE {name} WITH (FORCE)")
    _names.clear()


def eventually(check):
    gives_up = time.monotonic() + PATIENCE
    while not (found := check()):
        assert time.monotonic() < gives_up
        time.sleep(0.05)
    return found
