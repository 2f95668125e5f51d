"""Children signing in."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select

from mathdice.rules.options import MAX_SEATS
from mathdice.services.classroom.leaving import release
from mathdice.services.classroom.lessons import open_lesson_of
from mathdice.services.classroom.seats import TableFullError, arrive
from mathdice.services.classroom.stations import find_pairing, pair
from mathdice.services.live.presence import presence
from mathdice.services.people.sign_in import Visitor, add_sign_in, still_valid
from mathdice.services.transaction import Transaction
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.lessons import Attendance, Lesson, Sitting, still_open
from mathdice.storage.people import Child, SchoolClass
from mathdice.storage.sign_ins import Pairing, SignIn

CARD_HOURS = 12  # a shared tablet must not greet tomorrow's child by today's name


class AlreadyHereError(Exception):
    """Another device has this child, and only the teacher can release them."""


def find_code(code: str) -> Lesson | Child | Pairing | None:
    """The open lesson, the card or the pairing that a code stands for."""
    lessons = select(Lesson).join(SchoolClass).where(still_open(), ~SchoolClass.cards_only)
    cards = select(Child).filter_by(card_code=code, archived=False)
    found = db.session.scalar(lessons.where(Lesson.code == code)) or db.session.scalar(cards)
    return found or find_pairing(code=code)


def enter(tx: Transaction, found: Lesson | Child | Pairing) -> str:
    """Make this a children's device, and return its token."""
    if isinstance(found, Pairing):
        return pair(tx, found.class_id)
    if isinstance(found, Lesson):
        return add_sign_in(tx, class_id=found.class_id, lesson_id=found.id, expires_at=found.ends_at)[0]
    token, sign_in = add_sign_in(tx, class_id=found.class_id, expires_at=now() + timedelta(hours=CARD_HOURS))
    _begin_sitting(tx, found, sign_in.id)
    return token


def add_to_device(tx: Transaction, device: Visitor, child: Child, *, by_card: bool) -> None:
    """A card proves who a child is, so it takes them from another device; a tapped name does not."""
    if child.id in device.child_ids:
        return
    if not by_card and child.id in taken_names(device):
        raise AlreadyHereError
    if len(device.child_ids) >= MAX_SEATS:
        raise TableFullError
    _begin_sitting(tx, child, device.sign_in_id)


def taken_names(device: Visitor) -> list[int]:
    """Stations run with no teacher to release a name, so there only a tablet that is in use holds one."""
    query = select(Attendance.child_id, Attendance.lesson_id, SignIn.id, SignIn.station).join(SignIn)
    held = db.session.execute(query.where(SignIn.class_id == device.class_id, still_valid()))
    return [
        child_id
        for child_id, lesson_id, holder, station in held
        if not (device.station or station) or ((station or lesson_id) and presence().online(holder))
    ]


def outside_lesson(device: Visitor, lesson: Lesson) -> Sequence[Attendance]:
    """Children who signed in by card before the lesson opened."""
    here = select(Attendance).filter_by(sign_in_id=device.sign_in_id)
    return db.session.scalars(here.where(Attendance.lesson_id.is_distinct_from(lesson.id))).all()


def come_to_lesson(tx: Transaction, device: Visitor) -> None:
    if (lesson := open_lesson_of(device.class_id or 0)) and (outside := outside_lesson(device, lesson)):
        arrive(tx, lesson, outside)


def _begin_sitting(tx: Transaction, child: Child, sign_in_id: int) -> None:
    release(tx, child.id)
    tx.session.add(sitting := Sitting(name_id=child.id, child_id=child.id))
    tx.session.flush()
    tx.session.add(attendance := Attendance(child_id=child.id, sign_in_id=sign_in_id, sitting_id=sitting.id))
    tx.session.flush()
    if lesson := open_lesson_of(child.class_id):
        arrive(tx, lesson, [attendance])
