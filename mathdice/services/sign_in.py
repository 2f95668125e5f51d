"""Making a browser an adult's, and handing it to the children."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import delete, select, update

from mathdice.services.classes import ensure_owner
from mathdice.services.transaction import writing
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.sign_ins import Link, SignIn

LINK_MINUTES = 10


@dataclass(slots=True)
class Visitor:
    sign_in_id: int
    adult_id: int | None
    handed_over: bool


def make_owner_link() -> str:
    """A token that signs one browser in as the owner."""
    token = secrets.token_urlsafe(24)
    with writing():
        db.session.execute(delete(Link).where(Link.expires_at < now()))
        expires_at = now() + timedelta(minutes=LINK_MINUTES)
        db.session.add(Link(token_hash=_hash(token), adult_id=ensure_owner().id, expires_at=expires_at))
    return token


def use_link(link_token: str, replacing: Visitor | None = None) -> str | None:
    """Spend the link, and return the browser's own token; None if the link is used up or too old."""
    with writing():
        link = db.session.get(Link, _hash(link_token))
        if link is None or link.expires_at < now():
            return None
        db.session.delete(link)
        if replacing:
            db.session.execute(delete(SignIn).filter_by(id=replacing.sign_in_id))
        token = secrets.token_urlsafe(24)
        db.session.add(SignIn(token_hash=_hash(token), adult_id=link.adult_id))
    return token


def find_visitor(token: str) -> Visitor | None:
    sign_in = db.session.scalar(select(SignIn).where(SignIn.token_hash == _hash(token)))
    return Visitor(sign_in.id, sign_in.adult_id, sign_in.handed_over) if sign_in else None


def set_handed_over(visitor: Visitor, handed_over: bool) -> None:
    if visitor.handed_over != handed_over:
        with writing():
            db.session.execute(
                update(SignIn).filter_by(id=visitor.sign_in_id).values(handed_over=handed_over)
            )
        visitor.handed_over = handed_over


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
