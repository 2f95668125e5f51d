"""Parts of live pages that are mostly as they were last time, or as on the next device."""

from collections.abc import Callable, Hashable

from flask import current_app, session
from flask_babel import get_locale
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from mathdice.services.lately import LatelyUsed

Drawn = LatelyUsed[tuple[tuple[object, ...], bytes]]  # one emoji makes a str take four bytes a letter


def csrf_secret() -> str:
    """What a part with a form depends on: its token stays good for as long as this is the same."""
    if "csrf_token" not in session:
        generate_csrf()
    return str(session["csrf_token"])


def drawn_once(place: Hashable, *shown: object, caller: Callable[[], str]) -> str:
    """For templates: `{% call drawn_once(place, …) %}`, given everything that the part depends on.

    Only the latest drawing for each place and language is kept.
    """
    drawn: Drawn = current_app.extensions["drawn"]
    key = (get_locale(), place)
    before = drawn.get(key)
    if before and before[0] == shown:
        return Markup(before[1].decode())
    html = caller()
    drawn.put(key, (shown, html.encode()))
    return html
