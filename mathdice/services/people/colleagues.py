"""Inviting adults, and removing them."""

from datetime import timedelta

from sqlalchemy import delete, select

from mathdice.rules.names import name_key
from mathdice.services.people.adults import give_password, name_adult
from mathdice.services.people.classes import NameTakenError, classes_of, ensure_owner
from mathdice.services.people.hashing import hash_secret
from mathdice.services.people.links import add_link, find_link
from mathdice.services.people.sign_in import Visitor, add_sign_in, end_sign_ins
from mathdice.services.people.teaching import end_teaching, teachers_of
from mathdice.services.transaction import writing
from mathdice.storage.database import db
from mathdice.storage.games import StoredGame
from mathdice.storage.people import Adult, Child, SchoolClass, Teaching
from mathdice.storage.sign_ins import Link, SignIn

INVITATION_DAYS = 7


def invite(name: str) -> str:
    """The invitation's token. Inviting again replaces it. Raises NameTakenError for an adult who is in."""
    with writing():
        adult = db.session.scalar(select(Adult).filter_by(name_key=name_key(name)))
        if adult is None:
            adult = Adult(name=name, name_key=name_key(name))
            db.session.add(adult)
            db.session.flush()
        elif adult.owner or adult.password_hash:
            raise NameTakenError
        return _only_link(adult.id)


def invite_again(adult_id: int) -> str:
    """For a lost invitation or a forgotten password."""
    with writing():
        return _only_link(adult_id)


def invited_adult(token: str) -> Adult | None:
    link = find_link(token, invitation=True)
    return db.session.get(Adult, link.adult_id) if link else None


def accept_invitation(token: str, name: str, password: str, replacing: Visitor | None) -> str | None:
    """The browser's new token; None if the invitation is spent. May raise NameTakenError."""
    hashed = hash_secret(password)
    with writing():
        adult = invited_adult(token)
        if adult is None:
            return None
        name_adult(adult, name)
        give_password(adult, hashed)  # which spends the link
        return add_sign_in(replacing, adult_id=adult.id)[0]


def remove_adult(adult_id: int) -> None:
    """Classes that nobody else teaches pass to the owner, with all their records."""
    with writing():
        adult, owner = db.session.get_one(Adult, adult_id), ensure_owner()
        end_sign_ins(SignIn.adult_id == adult_id)
        for school_class in classes_of(adult_id):
            end_teaching(adult_id, school_class.id)
            if teachers_of(school_class.id):
                continue
            if _never_used(school_class):
                db.session.delete(school_class)
            else:
                school_class.name = school_class.name or adult.name
                db.session.add(Teaching(adult_id=owner.id, class_id=school_class.id))
        db.session.delete(adult)


def _only_link(adult_id: int) -> str:
    db.session.execute(delete(Link).filter_by(adult_id=adult_id, game_id=None))
    return add_link(adult_id, timedelta(days=INVITATION_DAYS))


def _never_used(school_class: SchoolClass) -> bool:
    """Every adult is given a class at first, and some only ever use a colleague's."""
    contents = (select(kind.class_id).filter_by(class_id=school_class.id) for kind in (Child, StoredGame))
    return not school_class.name and not any(db.session.scalar(query.limit(1)) for query in contents)
