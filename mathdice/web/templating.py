"""What all templates may use."""

import secrets
from collections.abc import MutableMapping
from functools import lru_cache
from typing import Any

from flask import Flask, request
from flask.templating import Environment
from jinja2 import StrictUndefined
from werkzeug.routing import IntegerConverter

from mathdice.rules.ways import ways
from mathdice.services.people.animals import ALL_COUNTERS
from mathdice.web.drawn import Drawn, csrf_secret, drawn_once
from mathdice.web.seat_names import computers_name, seat_name
from mathdice.web.visitor import visitor


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja would wrap them in a ChainMap and search it at every import: a quarter of drawing a game."""
        return super().make_globals(d) if d else self.globals


class IdConverter(IntegerConverter):
    regex = "[0-9]{1,9}"  # a longer number would overflow the database's integers


def new_key() -> str:
    """Names one showing of a form, so that sending it twice counts once."""
    return secrets.token_urlsafe(9)


def refreshing() -> bool:
    """Whether live.js is asking for a page again. It uses only the live part, and the warning."""
    return "X-Refresh" in request.headers


def init_app(app: Flask) -> None:
    app.url_map.converters["int"] = IdConverter
    app.jinja_environment = Templates
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "cache_size": -1}
    app.extensions["drawn"] = Drawn()
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.globals.update(
        ANIMALS=ALL_COUNTERS,
        computers_name=computers_name,
        csrf_secret=csrf_secret,
        seat_name=seat_name,
        drawn_once=drawn_once,
        new_key=new_key,
        refreshing=refreshing,
        remembered=lru_cache(maxsize=256),
        visitor=visitor,
        ways=ways,
    )
