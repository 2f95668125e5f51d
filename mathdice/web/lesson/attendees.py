"""What the teacher does for one child in a lesson."""

from flask import Blueprint, abort, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from mathdice.services.classroom.joining import pick_of, release, undo_pick
from mathdice.services.classroom.monitor import room_of
from mathdice.services.classroom.seating import move_child
from mathdice.services.classroom.seats import TableFullError
from mathdice.services.people.support import set_support
from mathdice.storage.lessons import Lesson
from mathdice.storage.people import Child
from mathdice.web.audience import Audience, audience
from mathdice.web.fields import SwitchForm
from mathdice.web.lesson.forms import MoveChildForm, WrongPickForm
from mathdice.web.lesson.views import my_lesson, to_monitor
from mathdice.web.visitor import my_child

pages = Blueprint("attendee", __name__, url_prefix="/lessons/<int:lesson_id>/children/<int:child_id>")


def _fetch(lesson_id: int, child_id: int) -> tuple[Lesson, Child]:
    lesson, child = my_lesson(lesson_id), my_child(child_id)
    return (lesson, child) if child.class_id == lesson.class_id else abort(404)


@pages.get("")
@audience(Audience.ADULT)
def show(lesson_id: int, child_id: int) -> ResponseReturnValue:
    lesson, child = _fetch(lesson_id, child_id)
    return render_template(
        "lesson/attendee.html", lesson=lesson, room=room_of(lesson), child=child, pick=pick_of(child)
    )


@pages.post("/move")
@audience(Audience.ADULT)
def move(lesson_id: int, child_id: int) -> ResponseReturnValue:
    lesson, _ = _fetch(lesson_id, child_id)
    game_id = MoveChildForm().game.data
    if game_id is None or game_id in (table.id for table in room_of(lesson).tables):
        try:
            move_child(lesson_id, child_id, game_id)
        except TableFullError:
            flash(gettext("That table has no seat left. Choose another."))
    return to_monitor(lesson_id)


@pages.post("/hints")
@audience(Audience.ADULT)
def hints(lesson_id: int, child_id: int) -> ResponseReturnValue:
    set_support(_fetch(lesson_id, child_id)[1].id, hints=SwitchForm().on.data)
    return to_monitor(lesson_id)


@pages.post("/release")
@audience(Audience.ADULT)
def release_name(lesson_id: int, child_id: int) -> ResponseReturnValue:
    release(_fetch(lesson_id, child_id)[1])
    return to_monitor(lesson_id)


@pages.post("/wrong-pick")
@audience(Audience.ADULT)
def wrong_pick(lesson_id: int, child_id: int) -> ResponseReturnValue:
    lesson, child = _fetch(lesson_id, child_id)
    form = WrongPickForm()
    if undo_pick(child, lesson, form.pick.data or "", earlier=form.earlier.data):
        return to_monitor(lesson_id)
    flash(gettext("Nothing was forgotten, because this name has just changed hands. Check who has it now."))
    return redirect(url_for(".show", lesson_id=lesson_id, child_id=child_id), 303)
