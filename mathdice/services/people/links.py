"""Links that sign a browser in, once."""

from datetime import datetime, timedelta

from sqlalchemy import delete

from mathdice.services.people.classes import ensure_owner
from mathdice.services.people.sign_in import add_sign_in, end_sign_ins, hash_token, new_token
from mathdice.services.transaction import Transaction
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.people import Adult
from mathdice.storage.sign_ins import Link, SignIn

LINK_MINUTES = 10
RESET_MINUTES = 15
TABLET_DAYS = 7


def make_owner_link(tx: Transaction) -> str:
    return add_link(tx, ensure_owner(tx).id)


def make_tablet_link(tx: Transaction, adult_id: int, game_id: int) -> str:
    return add_link(tx, adult_id, game_id=game_id)


def add_link(
    tx: Transaction,
    adult_id: int,
    lasts: timedelta = timedelta(minutes=LINK_MINUTES),
    game_id: int | None = None,
) -> str:
    """The link's token."""
    token = new_token()
    tx.session.execute(delete(Link).where(Link.expires_at < now()))
    tx.session.add(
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


def use_link(tx: Transaction, link: Link) -> str:
    """Spend the link, and return the browser's own token."""
    tx.session.delete(link)
    if link.game_id:
        return add_sign_in(tx, game_id=link.game_id, expires_at=now() + timedelta(days=TABLET_DAYS))[0]
    return add_sign_in(tx, adult_id=link.adult_id, may_reset_until=_reset_ends())[0]


def sign_in_owner(tx: Transaction, token: str, *, may_reset: bool) -> None:
    """As her link would, but for a browser that has its token."""
    end_sign_ins(tx, SignIn.token_hash == hash_token(token))
    owner, until = ensure_owner(tx), _reset_ends() if may_reset else None
    tx.session.add(SignIn(token_hash=hash_token(token), adult_id=owner.id, may_reset_until=until))


def _reset_ends() -> datetime:
    return now() + timedelta(minutes=RESET_MINUTES)
