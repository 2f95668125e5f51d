"""What every response gets: protective headers, and compression."""

import gzip
import struct
import zlib
from collections.abc import Generator, Iterator
from contextlib import closing

from flask import Flask, Response, request

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_WORTH_COMPRESSING = 400  # bytes
_WINDOW, _GZIP = 13, 16  # zlib's terms; setting up its usual tables takes longer than packing a game's view


def init_app(app: Flask) -> None:
    app.after_request(_protect)
    app.after_request(_compress)


def _protect(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"  # no-referrer would fail the CSRF check under HTTPS
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _compress(response: Response) -> Response:
    text = (response.mimetype or "").startswith(("text/", "image/svg"))
    if text and response.is_sequence and (response.content_length or 0) > _WORTH_COMPRESSING:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.set_data(_deflate(response.get_data(), zlib.Z_FINISH, _GZIP + _WINDOW))
            response.content_encoding = "gzip"
    return response


def as_download(response: Response, name: str) -> Response:
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def gzip_each(pieces: Generator[bytes, None, None]) -> Iterator[bytes]:
    """One gzip stream in which each piece can be read as soon as it arrives.

    Each has a compressor of its own, because one kept for every open stream would take 50 KB.
    """
    head, check, size = gzip.compress(b"", mtime=0)[:10], 0, 0
    with closing(pieces):
        for data in pieces:
            check, size = zlib.crc32(data, check), size + len(data)
            yield head + _deflate(data, zlib.Z_SYNC_FLUSH)
            head = b""
    yield head + _deflate(b"", zlib.Z_FINISH) + struct.pack("<II", check, size % 2**32)


def _deflate(data: bytes, ending: int, wrapping: int = -_WINDOW) -> bytes:
    compressor = zlib.compressobj(level=3, wbits=wrapping, memLevel=5)
    return compressor.compress(data) + compressor.flush(ending)
