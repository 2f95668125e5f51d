"""Putting the application together."""

import random
from os import PathLike
from typing import Any

from flask import Flask, request

from mathdice import web
from mathdice.config import choose_data_dir, open_data_dir
from mathdice.services.news import Newsroom
from mathdice.storage.upgrade import open_database


class App(Flask):
    def log_exception(self, exc_info: Any) -> None:
        # The route and not the path, which may hold a token.
        self.logger.error("Error in %s %s", request.method, request.url_rule, exc_info=exc_info)


def build_app(data_dir: str | PathLike[str] | None = None) -> Flask:
    folder = choose_data_dir(data_dir)
    app = App("mathdice.web", instance_path=str(folder), static_folder=None)
    app.config.update(SECRET_KEY=open_data_dir(folder), DICE_RANDOM=random.SystemRandom())
    app.extensions["newsroom"] = Newsroom()
    open_database(app, folder)
    web.init_app(app)
    return app
