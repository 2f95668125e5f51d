"""The pages. Each area is a blueprint; views call services and never commit."""

from flask import Flask

from mathdice.web import (
    access,
    assets,
    entry,
    errors,
    gate,
    languages,
    people,
    reports,
    responses,
    templating,
)
from mathdice.web.game import managing, playing
from mathdice.web.start import views as start

MAX_FORM_BYTES = 256 * 1024


def init_app(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = MAX_FORM_BYTES
    for part in (languages, templating, access, responses, errors):
        part.init_app(app)
    for area in (assets, entry, gate, start, playing, managing):
        app.register_blueprint(area.pages)
    for pages in (*people.BLUEPRINTS, *reports.BLUEPRINTS):
        app.register_blueprint(pages)
