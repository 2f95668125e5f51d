"""The languages that adults have chosen: a child's own, or else their class's."""

from sqlalchemy import select, update

from mathdice.services.people.classes import find_child, find_class
from mathdice.services.people.sign_in import Visitor
from mathdice.services.play.recording import touch_all
from mathdice.services.transaction import writing
from mathdice.storage.database import db
from mathdice.storage.games import StoredGame
from mathdice.storage.people import Child, SchoolClass


def language_of(child: Child) -> str:
    return child.language or _class_language(child.class_id)


def device_language(device: Visitor) -> str:
    first = find_child(device.child_ids[0]) if device.child_ids else None
    return language_of(first) if first else _class_language(device.class_id or 0)


def set_class_language(class_id: int, language: str) -> None:
    with writing():
        db.session.execute(update(SchoolClass).filter_by(id=class_id).values(language=language))
        games = select(StoredGame.id).filter_by(class_id=class_id, over=False)
        touch_all(db.session.scalars(games))


def _class_language(class_id: int) -> str:
    school_class = find_class(class_id)
    return school_class.language if school_class else ""
