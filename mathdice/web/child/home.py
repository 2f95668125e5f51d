"""Choosing a name, waiting for a table, and playing by card outside a lesson."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from wtforms import IntegerField

from mathdice.learning.computer import Level
from mathdice.services.classroom.joining import (
    AlreadyHereError,
    add_to_device,
    come_to_lesson,
    find_code,
    outside_lesson,
    taken_names,
)
from mathdice.services.classroom.leaving import disown, release
from mathdice.services.classroom.lessons import open_lesson_of
from mathdice.services.classroom.seats import TableFullError
from mathdice.services.people.classes import children_of, find_class
from mathdice.services.play.new_game import Company, start_own_game
from mathdice.services.play.plans import WAYS
from mathdice.services.transaction import Transaction
from mathdice.storage.people import Child
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.visitor import visitor
from mathdice.web.access.writing import writes, writing
from mathdice.web.child.codes import CodeForm
from mathdice.web.game.device import game_address
from mathdice.web.map.home import map_page
from mathdice.web.rendering.fields import PageForm, add_error, choice_field, key_field
from mathdice.web.rendering.live_pages import follows

pages = Blueprint("child", __name__, url_prefix="/me")


class ChildForm(PageForm):
    child = IntegerField()

    def chosen(self) -> Child:
        return next((child for child in _classmates() if child.id == self.child.data), None) or abort(404)


class OwnGameForm(PageForm):
    key = key_field()
    way = choice_field(labels={way: way for way in ("fair", "practice", "computer")}, default="fair")


@pages.get("")
@audience(Audience.CHILD)
def home() -> ResponseReturnValue:
    if not visitor().child_ids:
        return names()
    if (lesson := open_lesson_of(_class_id())) and outside_lesson(visitor(), lesson):
        with writing() as tx:
            come_to_lesson(tx, visitor())
        return redirect(url_for("child.home"))
    if lesson and (game_id := visitor().seated_at):
        return redirect(game_address(game_id))
    follows(_class_id())
    here, asked = _here(), request.args.get("child", type=int)
    return map_page(next((child for child in here if child.id == asked), here[0]), live=True)


@pages.get("/sums")
@audience(Audience.CHILD)
def sums() -> ResponseReturnValue:
    """The stickers' address before they moved into the camp."""
    here, asked = visitor().child_ids, request.args.get("child", type=int)
    return (
        redirect(url_for("camp.stickers", child_id=asked if asked in here else here[0])) if here else _home()
    )


@pages.route("/friend", methods=["GET", "POST"])
@audience(Audience.CHILD)
def names() -> ResponseReturnValue:
    """The names to tap, and a box for a friend's card."""
    form = CodeForm()
    if form.accepted() and (code := form.working_code()):
        with writing() as tx:
            if isinstance(found := find_code(code), Child) and found.class_id == _class_id():
                add_to_device(tx, visitor(), found, by_card=True)
                return _home()
        add_error(form.code, gettext("That code does not work. Look again!"))
    follows(_class_id())
    children = _classmates() if _may_tap_names() else []
    page = render_template("child/names.html", form=form, children=children, taken=taken_names(_class_id()))
    return page, form.status


@pages.post("/name")
@audience(Audience.CHILD)
@writes
def pick(tx: Transaction) -> ResponseReturnValue:
    if not _may_tap_names():
        abort(403)
    add_to_device(tx, visitor(), ChildForm().chosen(), by_card=False)
    return _home()


@pages.post("/not-me")
@audience(Audience.CHILD)
@writes
def not_me(tx: Transaction) -> ResponseReturnValue:
    if (child := ChildForm().chosen()).id in visitor().child_ids:
        if "gone" in request.args:  # they were here, and a friend says that they have left
            release(tx, child.id)
        else:
            disown(tx, visitor(), child.id)
    return _home()


@pages.post("/play")
@audience(Audience.CHILD)
@writes
def play(tx: Transaction) -> ResponseReturnValue:
    """For release 0001's page. The map has its own ways to start."""
    form = OwnGameForm().insist()
    if open_lesson_of(_class_id()) or not visitor().child_ids:
        return _home()
    racing = form.way.data == "computer"
    company, setup = (
        Company(computers=[Level.GROWING] * racing),
        WAYS["fair" if form.way.data == "fair" else "race"],
    )
    game_id = start_own_game(tx, _class_id(), form.sent_key(), visitor().child_ids, company, setup)
    return redirect(game_address(game_id), 303)


@pages.errorhandler(AlreadyHereError)
@pages.errorhandler(TableFullError)
def _not_added(error: Exception) -> ResponseReturnValue:
    if isinstance(error, AlreadyHereError):
        flash(gettext("Somebody has that name already. Ask your teacher."))
    else:
        flash(gettext("This table is full. Ask your teacher."))
    return redirect(url_for("child.names" if visitor().child_ids else "child.home"), 303)


def _home() -> ResponseReturnValue:
    return redirect(url_for("child.home"), 303)


def _class_id() -> int:
    return visitor().class_id or abort(403)


def _classmates() -> list[Child]:
    return list(children_of(_class_id()))


def _here() -> list[Child]:
    return [child for child in _classmates() if child.id in visitor().child_ids]


def _may_tap_names() -> bool:
    school_class = find_class(_class_id())
    return bool(visitor().lesson_id and school_class and not school_class.cards_only)
