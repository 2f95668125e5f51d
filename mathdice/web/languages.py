"""Which language a page is in."""

from flask import Flask
from flask_babel import Babel, get_locale


def init_app(app: Flask) -> None:
    Babel(app)
    app.add_template_global(get_locale, "locale")
