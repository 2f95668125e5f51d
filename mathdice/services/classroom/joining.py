"""Children signing in and out."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete, func, select

from mathdice.rules.options import MAX_SEATS
from mathdice.services.classroom.leaving import sign_out_child
from mathdice.services.classroom.lessons import lock_class, open_lesson_of
from mathdice.services.classroom.seats import TableFullError, arrive
from mathdice.services.live.news import announce, sign_in_topic
from mathdice.services.people.sign_in import Visitor, add_sign_in, still_valid
from mathdice.services.transaction import Reach, writing
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.lessons import Lesson, Place
from mathdice.storage.people import Child, SchoolClass
from mathdice.storage.results import Chance, RightPass
from mathdice.storage.sign_ins import SignIn

CARD_HOURS = 12  # a shared tablet must not greet tomorrow's child by today's name


class AlreadyHereError(Exception):
    """Another device has this child, and only the teacher can release them."""


def find_code(code: str) -> Lesson | Child | None:
    """The open lesson or the card that a code stands for."""
    lessons = select(Lesson).join(SchoolClass).where(Lesson.ends_at > now(), ~SchoolClass.cards_only)
    lesson = db.session.scalar(lessons.where(Lesson.code == code))
    return lesson or db.session.scalar(select(Child).filter_by(card_code=code, archived=False))


def enter(found: Lesson | Child, replacing: Visitor | None) -> str | None:
    """Make this a children's device, and return its token. None if the code has just stopped working."""
    with writing(Reach.CLASS):
        lock_class(found.class_id)
        if find_code((found.code if isinstance(found, Lesson) else found.card_code) or "") is None:
            return None
        if isinstance(found, Lesson):
            return add_sign_in(
                replacing, class_id=found.class_id, lesson_id=found.id, expires_at=found.ends_at
            )[0]
        expires_at = now() + timedelta(hours=CARD_HOURS)
        token, sign_in = add_sign_in(replacing, class_id=found.class_id, expires_at=expires_at)
        _place(found, sign_in.id)
        return token


def add_to_device(device: Visitor, child: Child, *, by_card: bool) -> None:
    """A card proves who a child is, so it takes them from another device; a tapped name does not."""
    with writing(Reach.CLASS):
        lock_class(child.class_id)
        if child.id in _children_on(device):
            return
        if not by_card and child.id in taken_names(child.class_id):
            raise AlreadyHereError
        if len(_children_on(device)) >= MAX_SEATS:
            raise TableFullError
        _place(child, device.sign_in_id)


def taken_names(class_id: int) -> Sequence[int]:
    query = select(Place.child_id).join(SignIn).where(SignIn.class_id == class_id, still_valid())
    return db.session.scalars(query).all()


def come_to_lesson(device: Visitor, lesson: Lesson) -> None:
    """For children who signed in by card before the lesson opened."""
    outside = (
        select(Place)
        .filter_by(sign_in_id=device.sign_in_id)
        .where(Place.lesson_id.is_distinct_from(lesson.id))
    )
    if db.session.scalar(outside):
        with writing(Reach.CLASS):
            lock_class(lesson.class_id)
            if (places := db.session.scalars(outside).all()) and (
                still_open := open_lesson_of(lesson.class_id)
            ):
                arrive(still_open, places)


def release(child: Child) -> None:
    with writing(Reach.CLASS):
        lock_class(child.class_id)
        sign_out_child(child.id)


def pick_of(child: Child) -> str:
    """Names the child's present stay on a device. It is empty while they have none."""
    place = db.session.get(Place, child.id)
    return _stamp(place.since) if place else ""


def undo_pick(child: Child, lesson: Lesson, pick: str, *, earlier: bool) -> bool:
    """Forget the answers that somebody else gave under this name in the lesson.

    That is whoever has the name now, who loses it; or, with `earlier`, whoever had it before and has gone.
    Returns False, with nothing changed, if the name has changed hands since the teacher was shown `pick`.
    """
    with writing(Reach.CLASS):
        lock_class(child.class_id)
        if pick != (now_held := pick_of(child)):
            return not (earlier or now_held or _answered_since(child, pick))  # a double tap has done it
        place = db.session.get(Place, child.id)
        picked_at = place.since if place else now()
        for result in (Chance, RightPass):
            theirs = result.at < picked_at if earlier else result.at >= picked_at
            db.session.execute(delete(result).filter_by(child_id=child.id, lesson_id=lesson.id).where(theirs))
        if not earlier:
            sign_out_child(child.id)
    return True


def _answered_since(child: Child, pick: str) -> bool:
    latest = (select(func.max(result.at)).filter_by(child_id=child.id) for result in (Chance, RightPass))
    return any(at and _stamp(at) >= pick for at in map(db.session.scalar, latest))


def _stamp(at: datetime) -> str:
    return at.isoformat(timespec="microseconds")


def _children_on(device: Visitor) -> Sequence[int]:
    return db.session.scalars(select(Place.child_id).filter_by(sign_in_id=device.sign_in_id)).all()


def _place(child: Child, sign_in_id: int) -> None:
    sign_out_child(child.id)
    place = Place(child_id=child.id, sign_in_id=sign_in_id)
    db.session.add(place)
    db.session.flush()
    announce(sign_in_topic(sign_in_id))
    if lesson := open_lesson_of(child.class_id):
        arrive(lesson, [place])
