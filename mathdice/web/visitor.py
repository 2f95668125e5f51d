"""The browser behind this request, and what is its to see."""

from flask import abort, g, session

from mathdice.services.classes import current_class, teaches
from mathdice.services.sign_in import Visitor, find_visitor
from mathdice.services.tables import Table, find_table
from mathdice.storage.people import SchoolClass


def signed_in() -> Visitor | None:
    if "visitor" not in g:
        g.visitor = find_visitor(session["token"]) if "token" in session else None
    found: Visitor | None = g.visitor
    return found


def visitor() -> Visitor:
    return signed_in() or abort(403)


def adult_id() -> int:
    return visitor().adult_id or abort(403)


def sign_in_as(token: str) -> None:
    # The CSRF token stays, so that a game open in another tab goes on.
    session["token"] = token
    session.permanent = True
    session.pop("game", None)
    g.pop("visitor", None)


def my_class() -> SchoolClass:
    return current_class(adult_id())


def my_table(game_id: int) -> Table:
    """The game, if it is the visitor's. Other people's look the same as those that do not exist."""
    table = find_table(game_id)
    return table if table and teaches(adult_id(), table.class_id) else abort(404)
