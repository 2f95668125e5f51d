"""Static files, under an address that changes with their content so that browsers may keep them."""

import hashlib
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, abort, url_for

from mathdice.web.access.audience import Audience, audience

pages = Blueprint("assets", __name__)

_FOLDER = Path(__file__).parent.with_name("static")
# Not the system's table: Windows may call .js plain text, which browsers refuse as a module.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


@cache
def _files() -> dict[str, bytes]:
    paths = sorted(path for path in _FOLDER.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in paths}


@cache
def _digest() -> str:
    """One for all the files, so that modules can import each other by relative names."""
    return hashlib.sha256(repr(_files()).encode()).hexdigest()[:10]


def asset(name: str) -> str:
    return url_for("assets.send", digest=_digest(), name=name)


@pages.get("/static/<digest>/<path:name>")
@audience(Audience.ANYONE)
def send(digest: str, name: str) -> Response:
    response = Response(_files().get(name) or abort(404), mimetype=_TYPES[Path(name).suffix])
    if digest == _digest():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response
