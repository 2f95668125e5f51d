"""Opening, pausing and ending a lesson."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import ColumnElement, select, update

from mathdice.services.live.news import announce, class_topic
from mathdice.services.people.codes import LESSON_LENGTH, new_code
from mathdice.services.people.sign_in import end_sign_ins
from mathdice.services.play.recording import touch
from mathdice.services.transaction import writing
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.games import StoredGame
from mathdice.storage.lessons import Lesson, Place
from mathdice.storage.people import SchoolClass
from mathdice.storage.sign_ins import SignIn

LESSON_HOURS = 4


def find_lesson(lesson_id: int) -> Lesson | None:
    return db.session.get(Lesson, lesson_id)


def open_lesson_of(class_id: int) -> Lesson | None:
    return db.session.scalar(select(Lesson).filter_by(class_id=class_id).where(Lesson.ends_at > now()))


def lock_class(class_id: int) -> None:
    """Seating touches several games, so seatings take turns. For use inside a writing transaction."""
    db.session.get(SchoolClass, class_id, with_for_update={"key_share": True})


def open_lesson(class_id: int) -> Lesson:
    """A class has one lesson at a time: if one is open, this is it."""
    with writing():
        lock_class(class_id)
        if lesson := open_lesson_of(class_id):
            return lesson
        db.session.execute(update(Lesson).where(Lesson.ends_at <= now(), Lesson.code != "").values(code=None))
        code = new_code(LESSON_LENGTH)
        while db.session.scalar(select(Lesson.id).filter_by(code=code)):
            code = new_code(LESSON_LENGTH)
        lesson = Lesson(class_id=class_id, code=code, ends_at=now() + timedelta(hours=LESSON_HOURS))
        db.session.add(lesson)
        announce(class_topic(class_id))
    return lesson


def end_lesson(lesson_id: int) -> None:
    """Its unfinished games stay as they are, for next time."""
    with writing():
        lesson = db.session.get_one(Lesson, lesson_id)
        lock_class(lesson.class_id)
        lesson.ends_at, lesson.code, lesson.paused = min(lesson.ends_at, now()), None, False
        shown = select(StoredGame).where(StoredGame.lesson_id == lesson_id, still_shown(lesson_id))
        for stored in db.session.scalars(shown.order_by(StoredGame.id).with_for_update()).all():
            touch(stored)
        by_card = SignIn.id.in_(select(Place.sign_in_id).filter_by(lesson_id=lesson_id))
        end_sign_ins((SignIn.lesson_id == lesson_id) | by_card)
        announce(class_topic(lesson.class_id))


def pause_lesson(lesson_id: int, paused: bool) -> None:
    _change(lesson_id, paused=paused)


def switch_lesson_hints(lesson_id: int, on: bool) -> None:
    _change(lesson_id, hints=on)


def still_shown(lesson_id: int) -> ColumnElement[bool]:
    """For a lesson's games: unfinished, or with children still at the table."""
    return ~StoredGame.over | StoredGame.id.in_(select(Place.game_id).filter_by(lesson_id=lesson_id))


def unfinished_games(lesson_id: int) -> Sequence[StoredGame]:
    query = select(StoredGame).filter_by(lesson_id=lesson_id, over=False).order_by(StoredGame.id)
    return db.session.scalars(query.with_for_update()).all()


def _change(lesson_id: int, **values: bool) -> None:
    with writing():
        db.session.execute(update(Lesson).filter_by(id=lesson_id).values(values))
        for stored in unfinished_games(lesson_id):
            touch(stored)
