"""Throwaway databases on the PostgreSQL server that MATHDICE_TEST_POSTGRES names."""

import os
import secrets
import time

from sqlalchemy import make_url

SERVER = os.environ.get("MATHDICE_TEST_POSTGRES", "")
PATIENCE = 30

_names = {}


def on_server(statement, *values):
    import psycopg

    with psycopg.connect(SERVER, autocommit=True) as connection:
        cursor = connection.execute(statement, values)
        return cursor.fetchall() if cursor.description else None


def database_for(folder):
    """Its URL. An app that is started again on the same folder finds the same database."""
    if folder not in _names:
        _names[folder] = f"mathdice_test_{secrets.token_hex(6)}"
        on_server(f"CREATE DATABASE {_names[folder]}")
    return make_url(SERVER).set(database=_names[folder]).render_as_string(hide_password=False)


def drop_databases():
    while _names:
        on_server(f"DROP DATABASE {_names.popitem()[1]} WITH (FORCE)")


def eventually(check):
    gives_up = time.monotonic() + PATIENCE
    while not check():
        assert time.monotonic() < gives_up
        time.sleep(0.05)
