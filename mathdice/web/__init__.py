"""The pages. Each area has blueprints, whose views call services."""

from flask import Flask

from mathdice.web import child, game, lesson, map, people, reports
from mathdice.web.access import checks, entry, gate, limits
from mathdice.web.art import addresses as art
from mathdice.web.rendering import languages, live_pages, templating
from mathdice.web.reports import home_sheets
from mathdice.web.serving import assets, errors, hosting, responses
from mathdice.web.start import views as start
from mathdice.web.upkeep import class_files, computer, new_year, records, restoring, second_folder, sharing


def init_app(app: Flask) -> None:
    for part in (templating, languages, responses, live_pages, limits, checks, errors, hosting):
        part.init_app(app)
    for module in (art, assets, entry, gate, start, sharing, records, home_sheets, new_year, class_files):
        app.register_blueprint(module.pages)
    for module in (computer, restoring, second_folder):
        app.register_blueprint(module.pages)
    for area in (game, child, map, lesson, people, reports):
        for pages in area.BLUEPRINTS:
            app.register_blueprint(pages)
