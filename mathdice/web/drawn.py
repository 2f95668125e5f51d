"""Parts of a game's view that most moves leave as they were. Drawing is most of what a move costs."""

from collections.abc import Callable, Hashable

from flask import current_app
from flask_babel import get_locale

_MOST = 2000


def drawn_once(*key: Hashable, caller: Callable[[], str]) -> str:
    """For templates: `{% call drawn_once("name", …) %}`, given everything that the part depends on."""
    drawn: dict[Hashable, str] = current_app.extensions.setdefault("drawn", {})
    key = (str(get_locale()), *key)
    html = drawn.get(key)
    if html is None:
        if len(drawn) >= _MOST:
            drawn.clear()
        html = drawn[key] = caller()
    return html
