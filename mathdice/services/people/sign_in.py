"""Who a browser is."""

import hashlib
import secrets
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, bindparam, delete, or_, select, update

from mathdice.services.classroom.leaving import sign_out_child
from mathdice.services.live.news import announce, sign_in_topic
from mathdice.services.transaction import writing
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.lessons import Place
from mathdice.storage.people import Adult
from mathdice.storage.sign_ins import SignIn


@dataclass(slots=True)
class Visitor:
    sign_in_id: int
    adult_id: int | None
    owner: bool
    has_pin: bool
    handed_over: bool
    class_id: int | None  # set for a children's device
    lesson_id: int | None  # set if it came in by the lesson's code
    game_id: int | None  # set for a tablet that was handed one game
    child_ids: tuple[int, ...]
    seated_at: int | None  # the game at which the lesson has put those children


# Built once, because every request runs it.
_VISITOR = (
    select(SignIn.__table__, Adult.owner, Adult.pin_hash, Place.child_id, Place.game_id.label("seated_at"))
    .select_from(SignIn)
    .outerjoin(Adult, Adult.id == SignIn.adult_id)
    .outerjoin(Place, Place.sign_in_id == SignIn.id)
    .where(SignIn.token_hash == bindparam("hash"))
    .order_by(Place.since)
)


def find_visitor(token: str) -> Visitor | None:
    rows = db.session.connection().execute(_VISITOR, {"hash": hash_token(token)}).all()
    if not rows or (rows[0].expires_at and rows[0].expires_at <= now()):
        return None
    found, child_ids = rows[0], tuple(row.child_id for row in rows if row.child_id)
    if found.class_id and not found.lesson_id and not child_ids:
        return None  # it came in by a card, and that child has gone
    return Visitor(
        sign_in_id=found.id,
        adult_id=found.adult_id,
        owner=bool(found.owner),
        has_pin=bool(found.pin_hash),
        handed_over=found.handed_over,
        class_id=found.class_id,
        lesson_id=found.lesson_id,
        game_id=found.game_id,
        child_ids=child_ids,
        seated_at=next((row.seated_at for row in rows if row.seated_at), None),
    )


def still_valid() -> ColumnElement[bool]:
    return or_(SignIn.expires_at.is_(None), SignIn.expires_at > now())


def set_handed_over(visitor: Visitor, handed_over: bool) -> None:
    if visitor.adult_id and visitor.handed_over != handed_over:
        with writing():
            db.session.execute(
                update(SignIn).filter_by(id=visitor.sign_in_id).values(handed_over=handed_over)
            )
        visitor.handed_over = handed_over


def add_sign_in(replacing: Visitor | None, **columns: Any) -> tuple[str, SignIn]:
    """A browser's new token, and its row. For use inside a writing transaction."""
    for child_id in replacing.child_ids if replacing else ():
        sign_out_child(child_id)
    end_sign_ins(or_(~still_valid(), SignIn.id == (replacing.sign_in_id if replacing else 0)))
    token = new_token()
    sign_in = SignIn(token_hash=hash_token(token), **columns)
    db.session.add(sign_in)
    db.session.flush()
    return token, sign_in


def end_sign_ins(*which: ColumnElement[bool]) -> None:
    """Sign browsers out, and close their streams. For use inside a writing transaction."""
    for sign_in_id in db.session.scalars(delete(SignIn).where(*which).returning(SignIn.id)).all():
        announce(sign_in_topic(sign_in_id))


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
