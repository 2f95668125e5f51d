"""Opening a lesson, seating the class, watching it and ending it."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import force_locale, gettext

from mathdice.services.classroom import lessons
from mathdice.services.classroom.monitor import forms_in, room_of
from mathdice.services.classroom.seating import kept_games, seat_afresh, seat_class
from mathdice.services.people.classes import children_of, current_class, find_class, remember_class, teaches
from mathdice.storage.columns import now
from mathdice.storage.lessons import Lesson
from mathdice.web.audience import Audience, audience
from mathdice.web.fields import SwitchForm
from mathdice.web.languages import known
from mathdice.web.lesson.forms import SeatingForm
from mathdice.web.visitor import adult_id, my_class

pages = Blueprint("lesson", __name__)
pages.add_app_template_global(lessons.open_lesson_of)


def my_lesson(lesson_id: int) -> Lesson:
    """The lesson while it is open. Afterwards its pages lead to the one for opening the next."""
    lesson = lessons.find_lesson(lesson_id) or abort(404)
    if not teaches(adult_id(), lesson.class_id):
        abort(404)
    return lesson if lesson.ends_at > now() else abort(redirect(url_for("lesson.current"), 303))


def to_monitor(lesson_id: int) -> ResponseReturnValue:
    return redirect(url_for("lesson.show", lesson_id=lesson_id), 303)


@pages.get("/lesson")
@audience(Audience.ADULT)
def current() -> ResponseReturnValue:
    school_class = current_class(adult_id(), real=True)
    if lesson := lessons.open_lesson_of(school_class.id):
        return to_monitor(lesson.id)
    return render_template(
        "lesson/none.html", school_class=school_class, children=children_of(school_class.id)
    )


@pages.post("/classes/<int:class_id>/lessons")
@audience(Audience.ADULT)
def begin(class_id: int) -> ResponseReturnValue:
    if my_class(class_id).made_up:
        abort(403)
    remember_class(adult_id(), class_id)
    return to_monitor(lessons.open_lesson(class_id).id)


@pages.route("/lessons/<int:lesson_id>", methods=["GET", "POST"])
@audience(Audience.ADULT)
def show(lesson_id: int) -> ResponseReturnValue:
    lesson = my_lesson(lesson_id)
    if request.method == "POST" or lesson.plan is None:
        return _lobby(lesson)
    room = room_of(lesson)
    return render_template(
        "lesson/monitor.html",
        lesson=lesson,
        room=room,
        school_class=find_class(lesson.class_id),
        forms=forms_in(lesson, room),
    )


def _lobby(lesson: Lesson) -> ResponseReturnValue:
    form = SeatingForm()
    if form.accepted():
        seat_class(
            lesson.id,
            form.plan(),
            by_accuracy=form.order.data == "accuracy",
            carry_on=form.carry_on.data,
            climb_minutes=int(form.minutes.data),
        )
        return to_monitor(lesson.id)
    if lesson.plan:
        return to_monitor(lesson.id)
    page = render_template(
        "lesson/lobby.html",
        lesson=lesson,
        room=room_of(lesson),
        school_class=find_class(lesson.class_id),
        form=form,
        kept=len(kept_games(lesson)),
    )
    return page, form.status


@pages.get("/lessons/<int:lesson_id>/projector")
@audience(Audience.SCREEN)
def projector(lesson_id: int) -> str:
    lesson = lessons.find_lesson(lesson_id) or abort(404)
    school_class = my_class(lesson.class_id)
    # Once it is over, this must not lead on to a page with the children's figures.
    room = room_of(lesson) if lesson.ends_at > now() else None
    with force_locale(known(school_class.language)):
        return render_template("lesson/projector.html", lesson=lesson, room=room, school_class=school_class)


@pages.post("/lessons/<int:lesson_id>/pause")
@audience(Audience.ADULT)
def pause(lesson_id: int) -> ResponseReturnValue:
    lessons.pause_lesson(my_lesson(lesson_id).id, SwitchForm().on.data)
    return to_monitor(lesson_id)


@pages.post("/lessons/<int:lesson_id>/hints")
@audience(Audience.ADULT)
def hints(lesson_id: int) -> ResponseReturnValue:
    lessons.switch_lesson_hints(my_lesson(lesson_id).id, SwitchForm().on.data)
    return to_monitor(lesson_id)


@pages.post("/lessons/<int:lesson_id>/afresh")
@audience(Audience.ADULT)
def afresh(lesson_id: int) -> ResponseReturnValue:
    seat_afresh(my_lesson(lesson_id).id)
    return to_monitor(lesson_id)


@pages.post("/lessons/<int:lesson_id>/end")
@audience(Audience.ADULT)
def end(lesson_id: int) -> ResponseReturnValue:
    lessons.end_lesson(my_lesson(lesson_id).id)
    flash(gettext("The lesson has ended. Unfinished games are kept for next time."))
    return redirect(url_for("lesson.current"), 303)
