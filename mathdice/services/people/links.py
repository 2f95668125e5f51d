"""Links that sign a browser in, once."""

from datetime import timedelta

from sqlalchemy import delete

from mathdice.services.people.classes import ensure_owner
from mathdice.services.people.sign_in import Visitor, add_sign_in, hash_token, new_token
from mathdice.services.transaction import writing
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.people import Adult
from mathdice.storage.sign_ins import Link

LINK_MINUTES = 10
RESET_MINUTES = 15
TABLET_DAYS = 7


def make_owner_link() -> str:
    with writing():
        return add_link(ensure_owner().id)


def make_tablet_link(adult_id: int, game_id: int) -> str:
    with writing():
        return add_link(adult_id, game_id=game_id)


def add_link(
    adult_id: int, lasts: timedelta = timedelta(minutes=LINK_MINUTES), game_id: int | None = None
) -> str:
    """The link's token. For use inside a writing transaction."""
    token = new_token()
    db.session.execute(delete(Link).where(Link.expires_at < now()))
    db.session.add(
        Link(token_hash=hash_token(token), adult_id=adult_id, game_id=game_id, expires_at=now() + lasts)
    )
    return token


def find_link(token: str, *, invitation: bool = False) -> Link | None:
    """An invitation is a colleague's own link. It serves only to set a password, as no other link may."""
    link = db.session.get(Link, hash_token(token))
    if link is None or link.expires_at <= now():
        return None
    invites = not link.game_id and not db.session.get_one(Adult, link.adult_id).owner
    return link if invites == invitation else None


def use_link(token: str, replacing: Visitor | None = None) -> str | None:
    """Spend the link, and return the browser's own token; None if the link is used up or too old."""
    if find_link(token) is None:  # so that junk links queue for no write
        return None
    with writing():
        link = find_link(token)
        if link is None:
            return None
        db.session.delete(link)
        if link.game_id:
            return add_sign_in(
                replacing, game_id=link.game_id, expires_at=now() + timedelta(days=TABLET_DAYS)
            )[0]
        until = now() + timedelta(minutes=RESET_MINUTES)
        return add_sign_in(replacing, adult_id=link.adult_id, may_reset_until=until)[0]
