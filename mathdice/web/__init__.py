"""The pages. Each area is a blueprint; views call services and never commit."""

from flask import Flask

from mathdice.web import (
    access,
    assets,
    child,
    entry,
    errors,
    game,
    gate,
    languages,
    lesson,
    limits,
    live_pages,
    people,
    practice,
    records,
    reports,
    responses,
    sharing,
    templating,
    tutorial,
)
from mathdice.web.start import views as start


def init_app(app: Flask) -> None:
    for part in (templating, languages, responses, live_pages, limits, access, errors):
        part.init_app(app)
    for module in (assets, entry, gate, start, sharing, practice, tutorial, records):
        app.register_blueprint(module.pages)
    for area in (game, child, lesson, people, reports):
        for pages in area.BLUEPRINTS:
            app.register_blueprint(pages)
