"""Keeping a game page up to date: a stream of views, and a poll that also says that the device is there."""

import time
from collections.abc import Generator
from contextlib import nullcontext

from flask import Blueprint, Response, request, stream_with_context
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from mathdice.services.giving_way import after_moves
from mathdice.services.live.news import (
    PictureElsewhere,
    class_topic,
    game_topic,
    newsroom,
    sign_in_topic,
    stop_reading,
)
from mathdice.services.play.pictures import find_table
from mathdice.services.play.tables import Table
from mathdice.services.upkeep.sharing import built_in_server
from mathdice.web.audience import Audience, audience
from mathdice.web.game.device import table_here
from mathdice.web.game.drawing import draw
from mathdice.web.game.screen import Screen
from mathdice.web.responses import gzip_each
from mathdice.web.visitor import look_again, visitor

pages = Blueprint("live", __name__, url_prefix="/games/<int:game_id>")

# Writing is the only way to find that a page has gone, and so to free its thread.
HEARTBEAT_SECONDS = 10
# The browser then opens another, which checks afresh that it may.
STREAM_SECONDS = 600


@pages.get("/view")
@audience(Audience.PLAYER)
def view(game_id: int) -> ResponseReturnValue:
    screen = Screen(*table_here(game_id))
    return ("", 204) if request.args.get("shown") == screen.tag else draw(screen)


@pages.get("/stream")
@audience(Audience.PLAYER)
def stream(game_id: int) -> Response:
    table, _ = table_here(game_id)
    topics = [game_topic(game_id), class_topic(table.class_id), sign_in_topic(visitor().sign_in_id)]
    events, zipped = _events(game_id, topics), bool(request.accept_encodings["gzip"])
    body = stream_with_context(gzip_each(events)) if zipped else stream_with_context(events)
    response = Response(body, mimetype="text/event-stream")
    if zipped:
        response.content_encoding = "gzip"
    response.headers["X-Accel-Buffering"] = "no"  # for nginx
    return response


def _events(game_id: int, topics: list[str]) -> Generator[bytes, None, None]:
    server, room = built_in_server(), newsroom()
    with server.stream_thread() if server else nullcontext(True) as allowed, room.listening(topics) as inbox:
        if not allowed:
            yield b"event: full\ndata:\n\n"
            return
        stop_reading()  # what was read before listening began may be out of date
        yield b"retry: 1000\n\n"
        ends, shown = time.monotonic() + STREAM_SECONDS, request.args.get("shown")
        news: list[object] = [None]
        while not room.closed and time.monotonic() < ends:
            news = [_fetched(piece, game_id) for piece in news]
            pictures = [picture for picture in news if isinstance(picture, Table)]
            try:
                if len(pictures) < len(news):
                    look_again()
                    screen = Screen(*table_here(game_id))
            except HTTPException:
                yield b"event: elsewhere\ndata:\n\n"
                return
            if pictures:
                screen = Screen(
                    max([screen.table, *pictures], key=lambda table: table.version), screen.device
                )
            if not news or screen.tag == shown:
                event = b":\n\n"
            elif len(pictures) == len(news) and screen.table.pressed_by in screen.device.seats:
                # The page has this view already, as the reply to its press. A second tab asks for it.
                event = f"event: moved\ndata: {screen.tag}\n\n".encode()
            else:
                stop_reading()  # a move takes its turn first and its connection second, and so must this
                with after_moves() if server else nullcontext():
                    event = _event(draw(screen))
            shown = screen.tag if news else shown
            stop_reading()
            yield event
            news = inbox.wait(HEARTBEAT_SECONDS)


def _fetched(piece: object, game_id: int) -> object:
    def find() -> Table | None:
        try:
            return find_table(game_id)
        finally:
            stop_reading()  # nobody may hold a connection while waiting for another's fetch

    return piece.fetch(find) if isinstance(piece, PictureElsewhere) else piece


def _event(html: str) -> bytes:
    # A line break would end the event's data, and means no more than a space in HTML.
    return b"data: %s\n\n" % html.encode().replace(b"\r", b" ").replace(b"\n", b" ")
