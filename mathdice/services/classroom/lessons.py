"""Opening, pausing and ending a lesson."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select

from mathdice.services.people.codes import LESSON_LENGTH, new_code
from mathdice.services.people.sign_in import Visitor, end_sign_ins
from mathdice.services.play.goals import Progress, progress
from mathdice.services.play.plans import read_plan
from mathdice.services.transaction import Transaction
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.games import StoredGame
from mathdice.storage.lessons import Attendance, Lesson, still_open
from mathdice.storage.sign_ins import SignIn

LESSON_HOURS = 4


def find_lesson(lesson_id: int) -> Lesson | None:
    return db.session.get(Lesson, lesson_id)


def open_lesson_of(class_id: int) -> Lesson | None:
    return db.session.scalar(select(Lesson).filter_by(class_id=class_id).where(still_open()))


def is_led_by_a_lesson(device: Visitor) -> bool:
    """Then the teacher chooses its games. A station runs itself until the class is seated."""
    lesson = open_lesson_of(device.class_id) if device.class_id else None
    return lesson is not None and not (device.station and lesson.plan is None)


def last_lesson_of(class_id: int) -> Lesson | None:
    return db.session.scalar(select(Lesson).filter_by(class_id=class_id).order_by(Lesson.id.desc()).limit(1))


def progress_in(lesson: Lesson) -> Progress | None:
    return progress(read_plan(lesson.plan).setup.goal_id) if lesson.plan else None


def open_lesson(tx: Transaction, class_id: int) -> Lesson:
    """A class has one lesson at a time: if one is open, this is it."""
    if lesson := open_lesson_of(class_id):
        return lesson
    for lapsed in tx.session.scalars(select(Lesson).where(Lesson.code.is_not(None), ~still_open())):
        lapsed.code = None
    code = new_code(LESSON_LENGTH)
    while tx.session.scalar(select(Lesson.id).filter_by(code=code)):
        code = new_code(LESSON_LENGTH)
    lesson = Lesson(class_id=class_id, code=code, ends_at=now() + timedelta(hours=LESSON_HOURS))
    if last := last_lesson_of(class_id):
        lesson.quiet, lesson.hints, lesson.choices = last.quiet, last.hints, last.choices
    tx.session.add(lesson)
    tx.session.flush()
    return lesson


def offer_groups(tx: Transaction, lesson: Lesson) -> None:
    """Have its form start from the kept groups. Only races have tables to share."""
    tx.change(lesson, choices=(lesson.choices or {}) | {"order": "groups", "rules": {"way": "race"}})


def end_lesson(tx: Transaction, lesson: Lesson) -> None:
    """Its unfinished games stay as they are, for next time."""
    tx.change(lesson, ends_at=now(), code=None, paused=False)
    by_card = SignIn.id.in_(select(Attendance.sign_in_id).filter_by(lesson_id=lesson.id))
    end_sign_ins(tx, (SignIn.lesson_id == lesson.id) | by_card, SignIn.station.is_(None))
    for at_a_station in tx.session.scalars(select(Attendance).filter_by(lesson_id=lesson.id)).all():
        tx.session.delete(at_a_station)


def pause_lesson(tx: Transaction, lesson: Lesson, paused: bool) -> None:
    lesson.paused = paused
    for game_id in unfinished_games(lesson):  # the wait for a quiet child begins afresh
        tx.session.get_one(StoredGame, game_id).played_at = now()


def unfinished_games(lesson: Lesson) -> Sequence[int]:
    return db.session.scalars(select(StoredGame.id).filter_by(lesson_id=lesson.id, over=False)).all()
