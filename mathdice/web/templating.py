"""This module finds templates, gives them their globals, and caches the parts of live pages."""

import re
import secrets
from collections.abc import Hashable
from functools import cache, lru_cache
from types import CodeType
from typing import Any

from flask import Flask, request, url_for
from flask_babel import get_locale
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PackageLoader, PrefixLoader, StrictUndefined
from jinja2.bccache import Bucket, BytecodeCache
from markupsafe import Markup
from werkzeug.routing import IntegerConverter

from mathdice.config import PACKAGE
from mathdice.rules.ways import Way
from mathdice.web.art.drawing import animal_art, find_art
from mathdice.web.assets import asset
from mathdice.web.ladder_names import family_name, stage_name
from mathdice.web.languages import catalogue, direction


class _CompiledOnce(BytecodeCache):
    """Each language has an environment of its own, and compiling a template again would hold up play."""

    def __init__(self) -> None:
        self._code: dict[str, CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get(bucket.key + bucket.checksum)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key + bucket.checksum] = bucket.code


JINJA_OPTIONS: dict[str, Any] = {
    "trim_blocks": True,
    "lstrip_blocks": True,
    "undefined": StrictUndefined,
    "bytecode_cache": _CompiledOnce(),
}
# "race/look.html" is features/race/templates/look.html. Any other name is in web/templates.
_BY_FEATURE = {path.parent.name: FileSystemLoader(path) for path in PACKAGE.glob("features/*/templates")}
LOADER = ChoiceLoader([PrefixLoader(_BY_FEATURE), PackageLoader("mathdice.web")])
PURE_GLOBALS = {
    "animal_art": animal_art,
    "find_art": find_art,
    "asset": asset,
    "url_for": url_for,
    "Way": Way,
}


@lru_cache(maxsize=4096)
def draw(template: str, language: str, /, **values: Hashable) -> bytes:
    """Draw a part of a live page, as one line of UTF-8 that a stream can send.

    The template gets its arguments and nothing else: no request, visitor or database. So they are the
    cache's key, and a cached part can neither go stale nor hold what was not passed to it.
    """
    return draw_afresh(template, language, **values)


def draw_afresh(template: str, language: str, /, **values: object) -> bytes:
    html = environment_for(language).get_template(template).render(values)
    return html.encode().replace(b"\r", b" ").replace(b"\n", b" ")


def new_environment() -> Environment:
    """Make one that compiles as the application's does, so that they can share the compiled code."""
    return Environment(
        loader=LOADER, autoescape=True, auto_reload=False, extensions=["jinja2.ext.i18n"], **JINJA_OPTIONS
    )


@cache
def environment_for(language: str) -> Environment:
    environment = new_environment()
    environment.install_gettext_translations(catalogue(language), newstyle=True)  # type: ignore[attr-defined]
    environment.globals.update(PURE_GLOBALS, language=language, direction=direction(language))
    return environment


class IdConverter(IntegerConverter):
    regex = "[0-9]{1,9}"  # a longer number would overflow the database's integers


def new_key() -> str:
    """Make an idempotency key for one showing of a form, so that sending it twice counts once."""
    return secrets.token_urlsafe(9)


def western_digits(text: str) -> str:
    """Replace other scripts' digits, as a browser draws a sum in Arabic-Indic digits right to left."""
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def refreshing() -> bool:
    """Say whether live.js is asking for the page again, and so needs only its live region and warning."""
    return "X-Refresh" in request.headers


def this_path() -> str:
    """Return the page's own path. Unlike `request.path`, it is right when the app is under a sub-path."""
    return request.script_root + request.path


def part(template: str, /, **values: Hashable) -> Markup:
    return Markup(draw(template, str(get_locale()), **values).decode())


def init_app(app: Flask) -> None:
    app.url_map.converters["int"] = IdConverter
    app.jinja_options = JINJA_OPTIONS | {"loader": LOADER}
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.add_template_filter(western_digits)
    app.jinja_env.globals.update(
        PURE_GLOBALS,
        family_name=family_name,
        stage_name=stage_name,
        features=app.config["FEATURES"],
        new_key=new_key,
        part=part,
        qr_code=qr_code,
        this_path=this_path,
        refreshing=refreshing,
    )


@lru_cache(maxsize=256)  # a live page draws the same one every few seconds
def qr_code(address: str) -> Markup:
    import segno  # it is slow to import, and few pages need it

    code = segno.make_qr(address, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
