"""Real applications on real databases."""

from contextlib import contextmanager

from mathdice import create_app
from mathdice.services.sign_in import make_owner_link
from mathdice.storage.database import db
from tests.support.dice import LoadedDice


@contextmanager
def running_app(folder):
    app = create_app(folder)
    app.config["DICE_RANDOM"] = LoadedDice()
    try:
        yield app
    finally:
        with app.app_context():
            db.engine.dispose()


def owner_link(app):
    with app.app_context():
        return f"/sign-in/{make_owner_link()}"
