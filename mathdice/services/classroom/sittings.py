"""Crediting answers to whoever gave them, when a child has picked somebody else's name."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Select, func, or_, select, union, update

from mathdice.services.classroom.leaving import leave_table, release
from mathdice.services.play.summits import come_back_down
from mathdice.services.transaction import Transaction
from mathdice.storage.database import db
from mathdice.storage.games import StoredGame
from mathdice.storage.lessons import Attendance, Sitting
from mathdice.storage.people import Child
from mathdice.storage.results import CREDITED, Chance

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
    in_class: bool  # and not in one that the child has left, whose children are not to be chosen from


def find_sitting(sitting_id: int) -> Sitting | None:
    return db.session.get(Sitting, sitting_id)


def sittings_of(child: Child) -> list[Listed]:
    """Those under the child's name or credited to them, the latest first; not those that ended empty."""
    live = db.session.scalar(select(Attendance.sitting_id).filter_by(child_id=child.id))
    answered = (select(kind.id).filter_by(sitting_id=Sitting.id).exists() for kind in CREDITED)
    theirs = select(Sitting).where((Sitting.name_id == child.id) | (Sitting.child_id == child.id))
    theirs = theirs.where(or_(*answered, Sitting.id == live)).order_by(Sitting.id.desc())
    sittings = [
        *db.session.scalars(theirs.where(Sitting.name_id == Sitting.child_id).limit(LATEST)),
        *db.session.scalars(theirs.where(Sitting.name_id.is_distinct_from(Sitting.child_id))),
    ]
    answers: Counter[int | None] = Counter()
    for kind in CREDITED:
        counts = select(kind.sitting_id, func.count()).where(
            kind.sitting_id.in_([one.id for one in sittings])
        )
        answers.update(dict(db.session.execute(counts.group_by(kind.sitting_id)).all()))
    return [
        Listed(
            one.id,
            one.started_at,
            answers[one.id],
            one.name_id,
            one.child_id,
            one.disowned,
            one.id == live,
            was_in_class(one, child.class_id),
        )
        for one in sorted(sittings, key=lambda one: -one.id)
    ]


def was_in_class(sitting: Sitting, class_id: int) -> bool:
    return db.session.scalar(_games_of(sitting).where(StoredGame.class_id != class_id).limit(1)) is None


def _games_of(sitting: Sitting) -> Select[int]:
    answered_in = union(*(select(kind.game_id).filter_by(sitting_id=sitting.id) for kind in CREDITED))
    return select(StoredGame.id).where(StoredGame.id.in_(answered_in))


def credit(tx: Transaction, sitting: Sitting, child_id: int | None) -> int:
    """To that child, or aside. Nothing is deleted, so it can be undone. Returns how many answers it has."""
    attendance = tx.session.scalar(select(Attendance).filter_by(sitting_id=sitting.id))
    if attendance and child_id != attendance.child_id:  # whoever it is must pick their own name
        release(tx, attendance.child_id)
    loser, sitting.child_id = sitting.child_id, child_id
    moved = sum(
        tx.session.connection()
        .execute(update(kind).filter_by(sitting_id=sitting.id).values(child_id=child_id))
        .rowcount
        for kind in CREDITED
    )
    for game_id in tx.session.scalars(_games_of(sitting).filter_by(over=False)).all():
        own = select(Chance.id).filter_by(game_id=game_id, child_id=sitting.name_id).limit(1)
        seated = tx.session.scalar(select(Attendance).filter_by(game_id=game_id, child_id=sitting.name_id))
        if sitting.name_id and sitting.name_id != child_id and not (seated or tx.session.scalar(own)):
            leave_table(tx, sitting.name_id, game_id)  # every square there was somebody else's
    if loser and loser != child_id:
        come_back_down(tx, loser)
    return moved
