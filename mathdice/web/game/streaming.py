"""Keeping a game page up to date: a stream of views, and a poll that also says that the device is there."""

import time
from collections.abc import Generator
from contextlib import nullcontext

from flask import Blueprint, Response, request, stream_with_context
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from mathdice.services.live.broadcast import Change, Interrupted, Moved, broadcaster
from mathdice.services.play.snapshots import snapshots
from mathdice.services.transaction import stop_reading
from mathdice.services.upkeep.sharing import built_in_server
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.visitor import forget_visitor, visitor
from mathdice.web.game.device import table_here
from mathdice.web.game.drawing import draw_view, frame_of, parts_of
from mathdice.web.game.screen import Screen
from mathdice.web.serving.responses import gzip_each

pages = Blueprint("live", __name__, url_prefix="/games/<int:game_id>")

# Writing is the only way to find that a page has gone, and so to free its thread.
HEARTBEAT_SECONDS = 10
# The browser then opens another, which checks afresh that it may.
STREAM_SECONDS = 600


@pages.get("/view")
@audience(Audience.PLAYER)
def view(game_id: int) -> ResponseReturnValue:
    screen = Screen(*table_here(game_id))
    return (
        ("", 204)
        if request.args.get("shown") == screen.tag
        else draw_view(screen, parts_of(screen), request.headers.get("X-Fragment"))
    )


@pages.get("/stream")
@audience(Audience.PLAYER)
def stream(game_id: int) -> Response:
    table, _ = table_here(game_id)
    events, zipped = _events(game_id, table.class_id), bool(request.accept_encodings["gzip"])
    body = stream_with_context(gzip_each(events)) if zipped else stream_with_context(events)
    response = Response(body, mimetype="text/event-stream")
    if zipped:
        response.content_encoding = "gzip"
    response.headers["X-Accel-Buffering"] = "no"  # for nginx
    return response


def _events(game_id: int, class_id: int) -> Generator[bytes, None, None]:
    server, source = built_in_server(), broadcaster()
    subscribing = source.subscribe(class_id=class_id, game_id=game_id, sign_in_id=visitor().sign_in_id)
    with server.stream_thread() if server else nullcontext(True) as allowed, subscribing as subscription:
        if not allowed:
            yield b"event: full\ndata:\n\n"
            return
        stop_reading()  # what was read before subscribing may be out of date
        yield b"retry: 1000\n\n"
        ends, shown = time.monotonic() + STREAM_SECONDS, request.args.get("shown")
        frame = request.args.get("frame")
        heard: list[Change | Interrupted] = [Interrupted()]
        while not source.closed and time.monotonic() < ends:
            table = snapshots().get(game_id)
            cached = table and all(isinstance(one, Moved) and one.version <= table.version for one in heard)
            if heard and not (table and cached):
                try:
                    forget_visitor()
                    table, device = table_here(game_id)
                except HTTPException:
                    yield b"event: elsewhere\ndata:\n\n"
                    return
            event = b":\n\n"
            if heard and table and (screen := Screen(table, device)).tag != shown:
                shown = screen.tag
                if cached and table.pressed_by in device.seats:
                    # The page has this view already, as the reply to its press. A second tab asks for it.
                    event = f"event: moved\ndata: {screen.tag}\n\n".encode()
                else:
                    parts = parts_of(screen)
                    event, frame = b"data: %s\n\n" % draw_view(screen, parts, frame), frame_of(parts)
            stop_reading()
            yield event
            heard = subscription.wait(HEARTBEAT_SECONDS)
