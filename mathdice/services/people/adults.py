"""Adults' names and passwords, and signing in with them."""

from collections.abc import Sequence

from sqlalchemy import delete, select, update

from mathdice.rules.names import name_key
from mathdice.services.people.classes import NameTakenError
from mathdice.services.people.hashing import hash_secret, matches
from mathdice.services.people.sign_in import Visitor, add_sign_in, end_sign_ins
from mathdice.services.people.throttle import throttled
from mathdice.services.transaction import writing
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.lessons import Lesson
from mathdice.storage.people import Adult, SchoolClass, Teaching
from mathdice.storage.sign_ins import Link, SignIn

# Wrong passwords allowed in the throttle's window. No limit is on an address alone: a school may share one.
TRIES_PER_BROWSER = 10
TRIES_PER_NAME_AND_ADDRESS = 30
TRIES_PER_NAME = 100


def find_adult(adult_id: int) -> Adult | None:
    return db.session.get(Adult, adult_id)


def all_adults() -> Sequence[Adult]:
    return db.session.scalars(select(Adult).order_by(Adult.id)).all()


def owner_has_password() -> bool:
    return db.session.scalar(select(Adult.password_hash).where(Adult.owner)) is not None


def is_teacher(adult_id: int) -> bool:
    """As against a parent at home, who has no password and has never opened a lesson."""
    adult = db.session.get_one(Adult, adult_id)
    lessons = select(Lesson.id).join(SchoolClass).join(Teaching).filter_by(adult_id=adult_id)
    return bool(
        adult.password_hash
        or not adult.owner
        or db.session.scalar(lessons.where(~SchoolClass.made_up).limit(1))
    )


def sign_in(name: str, password: str, browser: str, address: str, replacing: Visitor | None) -> str | None:
    """The browser's new token; None for a wrong name or password. May raise TooManyGuessesError."""
    key = name_key(name)
    holder = select(Adult.id, Adult.password_hash).filter_by(name_key=key)
    adult_id, stored = db.session.execute(holder).first() or (None, None)
    limits = {
        f"password from {browser}": TRIES_PER_BROWSER,
        f"password at {address} of {key}": TRIES_PER_NAME_AND_ADDRESS,
        f"password of {key}": TRIES_PER_NAME,
    }
    if not throttled(limits, lambda: matches(stored, password)):
        return None
    with writing():
        if db.session.execute(holder).first() != (adult_id, stored):  # changed or removed meanwhile
            return None
        return add_sign_in(replacing, adult_id=adult_id)[0]


def sign_out(visitor: Visitor) -> None:
    with writing():
        end_sign_ins(SignIn.id == visitor.sign_in_id)


def needs_old_password(visitor: Visitor) -> bool:
    until = db.session.scalar(select(SignIn.may_reset_until).filter_by(id=visitor.sign_in_id))
    return _password_hash(visitor) is not None and not (until and until > now())


def knows_password(visitor: Visitor, password: str) -> bool:
    """May raise TooManyGuessesError."""
    stored = _password_hash(visitor)
    limits = {f"old password from {visitor.sign_in_id}": TRIES_PER_BROWSER}
    return throttled(limits, lambda: matches(stored, password))


def save_account(visitor: Visitor, name: str, password: str) -> None:
    """An empty password leaves the old one. May raise NameTakenError."""
    hashed = hash_secret(password) if password else None
    with writing():
        adult = db.session.get_one(Adult, visitor.adult_id)
        name_adult(adult, name)
        if hashed:
            give_password(adult, hashed, keeping=visitor.sign_in_id)


def name_adult(adult: Adult, name: str) -> None:
    """For use inside a writing transaction."""
    if db.session.scalar(select(Adult.id).filter_by(name_key=name_key(name))) not in (None, adult.id):
        raise NameTakenError
    adult.name, adult.name_key = name, name_key(name)


def give_password(adult: Adult, hashed: str, keeping: int = 0) -> None:
    """Shuts out whoever had the old one, but for one sign-in. For use inside a writing transaction."""
    if adult.password_hash:
        end_sign_ins(SignIn.adult_id == adult.id, SignIn.id != keeping)
    adult.password_hash = hashed
    db.session.execute(update(SignIn).filter_by(adult_id=adult.id).values(may_reset_until=None))
    db.session.execute(delete(Link).filter_by(adult_id=adult.id, game_id=None))


def _password_hash(visitor: Visitor) -> str | None:
    return db.session.scalar(select(Adult.password_hash).filter_by(id=visitor.adult_id))
