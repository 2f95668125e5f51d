"""At a paired tablet, a turn ends when the child hands it on or leaves it alone."""

from flask import Blueprint, current_app, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from mathdice.services.classroom.leaving import clear_device
from mathdice.services.classroom.lessons import open_lesson_of
from mathdice.storage.columns import now
from mathdice.web.access.audience import Audience, audience, audience_of
from mathdice.web.access.visitor import PairedError, signed_in, visitor
from mathdice.web.access.writing import writing

pages = Blueprint("station", __name__)

IDLE_SECONDS, IDLE_IN_A_LESSON = 90, 600  # in a lesson children wait for the teacher, and for each other
_UNSEEN = 60  # the page sees taps that the server does not, so it is the first to give up
_TOUCHED = "touched"  # in the cookie, so that a move writes nothing for it


@pages.post("/me/next")
@audience(Audience.CHILD)
def next_child() -> ResponseReturnValue:
    with writing() as tx:
        if visitor().station:
            clear_device(tx, visitor().sign_in_id)
    return redirect(url_for("child.home"), 303)


@pages.app_template_global()
def idle_seconds() -> int:
    """How long this browser may be left alone; 0 for one that is not a station."""
    who = signed_in()
    if not (who and who.station):
        return 0
    return IDLE_IN_A_LESSON if who.child_ids and open_lesson_of(who.class_id or 0) else IDLE_SECONDS


@pages.before_app_request
def _end_a_forgotten_turn() -> ResponseReturnValue | None:
    """For a tablet that slept or was closed, where the page could not."""
    idle = _seconds_since_touched()
    if not (_is_a_players_page() and idle > IDLE_SECONDS + _UNSEEN and (who := signed_in())):
        return None
    return next_child() if who.station and who.child_ids and idle > idle_seconds() + _UNSEEN else None


@pages.after_app_request
def _note_a_touch(response: Response) -> Response:
    polling = "X-Refresh" in request.headers or request.blueprint == "live"
    who = g.get("visitor")
    if who and who.station and not polling and (_is_a_players_page() or request.blueprint == "join"):
        session[_TOUCHED] = int(now().timestamp())
    return response


@pages.app_errorhandler(PairedError)
def _stays_paired(_error: PairedError) -> ResponseReturnValue:
    return render_template("child/paired.html"), 403


def _seconds_since_touched() -> float:
    """Either way, as clocks are set back."""
    return abs(now().timestamp() - session[_TOUCHED]) if _TOUCHED in session else 0


def _is_a_players_page() -> bool:
    return audience_of(current_app.view_functions.get(request.endpoint or "")) in (
        Audience.CHILD,
        Audience.PLAYER,
    )
