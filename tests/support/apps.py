"""Real applications on real databases."""

import secrets
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import BytecodeCache

from mathdice.app import build_app
from mathdice.config import DATABASE_FILE, KEY_FILE
from mathdice.services.people.links import make_owner_link
from mathdice.services.transaction import transaction
from mathdice.storage.upgrade import close_database
from tests.support.dice import LoadedDice
from tests.support.postgres import SERVER, database_for


class CompiledTemplates(BytecodeCache):
    """Spares each test's app from compiling the templates again."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get(bucket.checksum + bucket.key)

    def dump_bytecode(self, bucket):
        self.code[bucket.checksum + bucket.key] = bucket.code


COMPILED = CompiledTemplates()


@cache
def blank_database():
    """Spares each test's app from running the migrations again."""
    with TemporaryDirectory() as folder:
        close_database(build_app(folder, database_url=""))
        return Path(folder, DATABASE_FILE).read_bytes()


@contextmanager
def running_app(folder, database_url=None):
    """On the folder's SQLite file, or on a database of its own when the tests are given PostgreSQL."""
    if database_url is None:
        database_url = database_for(folder) if SERVER else ""
    if not database_url and not folder.exists():
        folder.mkdir(parents=True)
        (folder / KEY_FILE).write_text(secrets.token_hex())
        (folder / DATABASE_FILE).write_bytes(blank_database())
    app = build_app(folder, database_url=database_url)
    app.jinja_env.bytecode_cache = COMPILED
    app.config["DICE_RANDOM"] = LoadedDice()
    try:
        yield app
    finally:
        app.extensions["broadcaster"].close()
        app.extensions["chores"].cancel()
        app.extensions["chores"].wait()
        close_database(app)


@contextmanager
def writing(app):
    with app.app_context(), transaction() as tx:
        yield tx


def owner_link(app):
    with writing(app) as tx:
        return f"/sign-in/{make_owner_link(tx)}"
