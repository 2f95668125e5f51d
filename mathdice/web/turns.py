"""The order in which the built-in server takes requests; services/giving_way.py says why."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from io import BytesIO
from typing import Any

from flask import Flask
from werkzeug.wsgi import ClosingIterator, get_content_length

from mathdice.services.giving_way import after_pushes, as_a_move, at_the_door
from mathdice.services.live.broadcast import HELD_NEWS

# The first parts of addresses. None of these leads to a long job.
_LIVE, _JOINING = ("games", "lessons", "me"), ("join", "me")
_SMALL_FORM_BYTES = 4096


def serve_in_turn(app: Flask, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    area, method = environ["PATH_INFO"].lstrip("/").partition("/")[0], environ["REQUEST_METHOD"]
    by_script = area in _LIVE and ("HTTP_X_FRAGMENT" in environ or "HTTP_X_REFRESH" in environ)
    turn: AbstractContextManager[None] = nullcontext()
    if by_script and method == "POST" and _read_small_form(environ):
        return _move(app, environ, start_response)
    if by_script and method == "GET":
        turn = after_pushes()
    elif area in _JOINING and (method == "GET" or _read_small_form(environ)):
        turn = at_the_door()
    with turn:
        return app(environ, start_response)


def _move(app: Flask, environ: dict[str, Any], start_response: Any) -> Iterator[bytes]:
    """Answer before waking the table's streams, whose drawing would hold the answer up."""
    held: list[object] = environ.setdefault(HELD_NEWS, [])
    try:
        with as_a_move():
            reply = ClosingIterator(app(environ, start_response))
        with closing(reply):
            yield from reply
    finally:
        del environ[HELD_NEWS]
        for news in held:
            app.extensions["broadcaster"].publish(news)


def _read_small_form(environ: dict[str, Any]) -> bool:
    """Before its turn, so that nobody waits while a tablet on poor Wi-Fi sends it."""
    size = get_content_length(environ)
    if size is None or size > _SMALL_FORM_BYTES:
        return False
    form = environ["wsgi.input"].read(size)
    environ["wsgi.input"] = BytesIO(form if len(form) == size else b"")  # half a press is no press
    return True
