"""Stations: tablets that stay paired with a class, and at which its children take turns."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import count

from sqlalchemy import select

from mathdice.services.classroom.leaving import clear_device
from mathdice.services.classroom.lessons import open_lesson_of
from mathdice.services.people.codes import CARD_LENGTH, new_code
from mathdice.services.people.sign_in import Visitor, add_sign_in, end_sign_ins
from mathdice.services.play.snapshots import find_table
from mathdice.services.transaction import Transaction
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.people import SchoolClass
from mathdice.storage.sign_ins import Pairing, SignIn

PAIRING_MINUTES = 15
IDLE_SECONDS = 90
WAITING_SECONDS = 600  # instead, for a child who is waiting for the teacher or for their turn
_GATHERING = timedelta(minutes=20)  # after this, a lesson that has not been seated is taken as forgotten


def stations_of(class_id: int) -> Sequence[SignIn]:
    paired = select(SignIn).filter_by(class_id=class_id).where(SignIn.station.is_not(None))
    return db.session.scalars(paired.order_by(SignIn.station)).all()


def find_pairing(**which: int | str) -> Pairing | None:
    """By `class_id` or by `code`, while it lasts."""
    lasting = select(Pairing).filter_by(**which).where(Pairing.expires_at > now())
    return db.session.scalar(lasting.join(SchoolClass).where(~SchoolClass.deleted))


def start_pairing(tx: Transaction, class_id: int) -> None:
    """A second tap keeps the code that she may be typing."""
    code = pairing.code if (pairing := find_pairing(class_id=class_id)) else new_code(CARD_LENGTH)
    until = now() + timedelta(minutes=PAIRING_MINUTES)
    tx.session.merge(Pairing(class_id=class_id, code=code, expires_at=until))


def stop_pairing(tx: Transaction, class_id: int) -> None:
    if pairing := tx.session.get(Pairing, class_id):
        tx.session.delete(pairing)


def pair(tx: Transaction, class_id: int) -> str:
    """The new station's token."""
    taken = {station.station for station in stations_of(class_id)}
    return add_sign_in(tx, class_id=class_id, station=next(n for n in count(1) if n not in taken))[0]


def unpair(tx: Transaction, class_id: int, sign_in_id: int) -> None:
    """By its row and not its number, which the next tablet may have been given."""
    if any(station.id == sign_in_id for station in stations_of(class_id)):
        clear_device(tx, sign_in_id)
        end_sign_ins(tx, SignIn.id == sign_in_id)


def is_left_alone(station: Visitor, idle: float) -> bool:
    """After so many seconds without a touch."""
    lesson = open_lesson_of(station.class_id or 0)
    if lesson is None or idle >= WAITING_SECONDS:
        return idle >= IDLE_SECONDS
    if lesson.paused or (lesson.plan is None and now() - lesson.opened_at < _GATHERING):
        return False
    if table := find_table(station.seated_at or 0):  # a wait that has just ended does not count
        return (
            table.dice_source.climbing
            and min(idle, (now() - table.played_at).total_seconds()) >= IDLE_SECONDS
        )
    return idle >= IDLE_SECONDS
