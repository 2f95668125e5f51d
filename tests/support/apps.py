"""Real applications on real databases."""

from contextlib import contextmanager

from jinja2 import BytecodeCache

from mathdice import create_app
from mathdice.services.links import make_owner_link
from mathdice.storage.database import db
from tests.support.dice import LoadedDice


class CompiledTemplates(BytecodeCache):
    """Spares each test's app from compiling the templates again."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get(bucket.checksum + bucket.key)

    def dump_bytecode(self, bucket):
        self.code[bucket.checksum + bucket.key] = bucket.code


COMPILED = CompiledTemplates()


@contextmanager
def running_app(folder):
    app = create_app(folder)
    app.jinja_env.bytecode_cache = COMPILED
    app.config["DICE_RANDOM"] = LoadedDice()
    try:
        yield app
    finally:
        app.extensions["chores"].wait()
        with app.app_context():
            db.engine.dispose()


def owner_link(app):
    with app.app_context():
        return f"/sign-in/{make_owner_link()}"
