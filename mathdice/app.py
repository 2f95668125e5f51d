"""Putting the application together."""

import random
from os import PathLike

from flask import Flask

from mathdice import web
from mathdice.config import choose_data_dir, open_data_dir
from mathdice.services.news import Newsroom
from mathdice.storage.upgrade import open_database


def build_app(data_dir: str | PathLike[str] | None = None) -> Flask:
    folder = choose_data_dir(data_dir)
    app = Flask("mathdice.web", instance_path=str(folder), static_folder=None)
    app.config.update(SECRET_KEY=open_data_dir(folder), DICE_RANDOM=random.SystemRandom())
    app.extensions["newsroom"] = Newsroom()
    open_database(app, folder)
    web.init_app(app)
    return app
