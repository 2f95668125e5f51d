"""The languages that adults have chosen: a child's own, or else their class's."""

from sqlalchemy import update

from mathdice.services.classes import find_child, find_class
from mathdice.services.lessons import open_lesson_of, unfinished_games
from mathdice.services.recording import touch
from mathdice.services.sign_in import Visitor
from mathdice.services.transaction import writing
from mathdice.storage.database import db
from mathdice.storage.people import Child, SchoolClass


def language_of(child: Child) -> str:
    return child.language or _class_language(child.class_id)


def device_language(device: Visitor) -> str:
    first = find_child(device.child_ids[0]) if device.child_ids else None
    return language_of(first) if first else _class_language(device.class_id or 0)


def set_class_language(class_id: int, language: str) -> None:
    with writing():
        db.session.execute(update(SchoolClass).filter_by(id=class_id).values(language=language))
        lesson = open_lesson_of(class_id)
        for stored in unfinished_games(lesson.id) if lesson else ():
            touch(stored)


def _class_language(class_id: int) -> str:
    school_class = find_class(class_id)
    return school_class.language if school_class else ""
