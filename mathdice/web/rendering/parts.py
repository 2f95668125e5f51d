"""Parts of live pages, drawn once and shared by every device and version that shows the same.

A part's template is given its arguments and nothing else: no request, visitor or database. So the arguments
are the cache's key, and a cached part can neither go stale nor hold what was not passed to it.
"""

from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any

from flask import url_for
from jinja2 import Environment, PackageLoader, StrictUndefined

from mathdice.rules.ways import Way
from mathdice.web.art.addresses import animal_art, find_art
from mathdice.web.rendering.languages import catalogue, direction
from mathdice.web.serving.assets import asset

JINJA_OPTIONS: dict[str, Any] = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
PURE_GLOBALS = {
    "animal_art": animal_art,
    "find_art": find_art,
    "asset": asset,
    "url_for": url_for,
    "Way": Way,
}


@lru_cache(maxsize=2048)
def draw(template: str, language: str, /, **values: Hashable) -> bytes:
    """As one line of UTF-8, which a stream can send as it is."""
    html = environment_for(language).get_template(template).render(values)
    return html.encode().replace(b"\r", b" ").replace(b"\n", b" ")


@cache
def environment_for(language: str) -> Environment:
    loader = PackageLoader("mathdice.web")
    environment = Environment(
        loader=loader, autoescape=True, auto_reload=False, extensions=["jinja2.ext.i18n"], **JINJA_OPTIONS
    )
    environment.install_gettext_translations(catalogue(language), newstyle=True)  # type: ignore[attr-defined]
    environment.globals.update(PURE_GLOBALS, language=language, direction=direction(language))
    return environment
