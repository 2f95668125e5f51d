"""Crediting answers to whoever gave them, when a child has picked somebody else's name."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select, update

from mathdice.services.classroom.leaving import release
from mathdice.services.transaction import Transaction
from mathdice.storage.database import db
from mathdice.storage.lessons import Attendance, Sitting
from mathdice.storage.people import Child
from mathdice.storage.results import Chance, RightPass

LATEST = 20  # of those that are the child's own; the rest are always listed, so that they can be put back


@dataclass(frozen=True, slots=True)
class Listed:
    id: int
    started_at: datetime
    answers: int
    name_id: int | None
    child_id: int | None
    disowned: bool
    live: bool


def find_sitting(sitting_id: int) -> Sitting | None:
    return db.session.get(Sitting, sitting_id)


def sittings_of(child: Child) -> list[Listed]:
    """Those under the child's name or credited to them, the latest first; not those that ended empty."""
    live = db.session.scalar(select(Attendance.sitting_id).filter_by(child_id=child.id))
    chances, passes = (
        select(kind.id).filter_by(sitting_id=Sitting.id).exists() for kind in (Chance, RightPass)
    )
    theirs = select(Sitting).where((Sitting.name_id == child.id) | (Sitting.child_id == child.id))
    theirs = theirs.where(chances | passes | (Sitting.id == live)).order_by(Sitting.id.desc())
    sittings = [
        *db.session.scalars(theirs.where(Sitting.name_id == Sitting.child_id).limit(LATEST)),
        *db.session.scalars(theirs.where(Sitting.name_id.is_distinct_from(Sitting.child_id))),
    ]
    answers: Counter[int | None] = Counter()
    for kind in (Chance, RightPass):
        counts = select(kind.sitting_id, func.count()).where(
            kind.sitting_id.in_([one.id for one in sittings])
        )
        answers.update(dict(db.session.execute(counts.group_by(kind.sitting_id)).all()))
    return [
        Listed(
            one.id, one.started_at, answers[one.id], one.name_id, one.child_id, one.disowned, one.id == live
        )
        for one in sorted(sittings, key=lambda one: -one.id)
    ]


def credit(tx: Transaction, sitting: Sitting, child_id: int | None) -> int:
    """To that child, or aside. Nothing is deleted, so it can be undone. Returns how many answers it has."""
    attendance = tx.session.scalar(select(Attendance).filter_by(sitting_id=sitting.id))
    if attendance and child_id != attendance.child_id:  # whoever it is must pick their own name
        release(tx, attendance.child_id)
    sitting.child_id = child_id
    return sum(
        tx.session.connection()
        .execute(update(kind).filter_by(sitting_id=sitting.id).values(child_id=child_id))
        .rowcount
        for kind in (Chance, RightPass)
    )
