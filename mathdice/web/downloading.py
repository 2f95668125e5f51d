"""Files that are sent as they are made."""

from collections.abc import Iterator

from flask import Response, current_app

from mathdice.web.responses import as_download


def stream_download(pieces: Iterator[bytes], media_type: str, name: str) -> Response:
    app_context = current_app.app_context

    def next_piece() -> bytes | None:
        # A context for each piece, so that a slow or abandoned download holds none, and no connection.
        with app_context():
            return next(pieces, None)

    return as_download(Response(iter(next_piece, None), mimetype=media_type), name)
