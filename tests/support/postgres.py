"""Throwaway databases on the PostgreSQL server that MATHDICE_TEST_POSTGRES names."""

import os
import secrets
import time
from functools import cache
from tempfile import TemporaryDirectory

from sqlalchemy import make_url

from mathdice.app import build_app
from mathdice.storage.upgrade import close_database

SERVER = os.environ.get("MATHDICE_TEST_POSTGRES", "")
PATIENCE = 30

_names = {}


def on_server(statement, *values):
    import psycopg

    with psycopg.connect(SERVER, autocommit=True) as connection:
        cursor = connection.execute(statement, values)
        return cursor.fetchall() if cursor.description else None


def database_for(folder, template="template1"):
    """Its URL. An app that is started again on the same folder finds the same database."""
    if folder not in _names:
        _names[folder] = f"mathdice_test_{secrets.token_hex(6)}"
        on_server(f"CREATE DATABASE {_names[folder]} TEMPLATE {template}")
    return url_of(_names[folder])


def url_of(name):
    return make_url(SERVER).set(database=name).render_as_string(hide_password=False)


@cache
def migrated_template():
    """Spares each test's app from running the migrations again."""
    name = f"mathdice_test_{secrets.token_hex(6)}"
    on_server(f"CREATE DATABASE {name}")
    with TemporaryDirectory() as folder:
        close_database(build_app(folder, database_url=url_of(name)))
    return name


def drop_template():
    if migrated_template.cache_info().currsize:
        on_server(f"DROP DATABASE {migrated_template()} WITH (FORCE)")


def drop_databases():
    while _names:
        on_server(f"DROP DATABASE {_names.popitem()[1]} WITH (FORCE)")


def eventually(check):
    gives_up = time.monotonic() + PATIENCE
    while not check():
        assert time.monotonic() < gives_up
        time.sleep(0.05)
