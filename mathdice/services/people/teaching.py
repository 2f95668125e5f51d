"""Adding classes, changing their settings and sharing them."""

from collections.abc import Sequence

from sqlalchemy import delete, select

from mathdice.rules.names import name_key
from mathdice.services.people.classes import NameTakenError, add_class, class_named, teaches
from mathdice.services.people.sign_in import end_sign_ins
from mathdice.services.transaction import Transaction
from mathdice.storage.database import db
from mathdice.storage.games import StoredGame
from mathdice.storage.people import Adult, SchoolClass, Teaching
from mathdice.storage.sign_ins import Link, SignIn


def create_class(tx: Transaction, adult_id: int, name: str) -> SchoolClass:
    """An adult who has one of that name is given that one, so a double tap adds one.

    May raise NameTakenError.
    """
    same = class_named(name)
    if same and (same.made_up or not teaches(adult_id, same.id)):
        raise NameTakenError
    return same or add_class(tx, tx.session.get_one(Adult, adult_id), SchoolClass(name=name))


def rename_class(tx: Transaction, school_class: SchoolClass, name: str) -> None:
    """May raise NameTakenError."""
    if name_key(name) != name_key(school_class.name) and class_named(name):
        raise NameTakenError
    tx.change(school_class, name=name)


def teachers_of(class_id: int) -> Sequence[Adult]:
    query = select(Adult).join(Teaching).filter_by(class_id=class_id).order_by(Adult.id)
    return db.session.scalars(query).all()


def share_class(tx: Transaction, class_id: int, adult_id: int) -> None:
    if not teaches(adult_id, class_id):
        tx.session.add(Teaching(adult_id=adult_id, class_id=class_id))


def stop_sharing(tx: Transaction, class_id: int, adult_id: int) -> bool:
    """False for a class's last adult, who must stay or its records would be out of everybody's reach."""
    if teaches(adult_id, class_id):
        if len(teachers_of(class_id)) == 1:
            return False
        end_teaching(tx, adult_id, class_id)
    return True


def end_teaching(tx: Transaction, adult_id: int, class_id: int) -> None:
    tx.session.delete(tx.session.get_one(Teaching, (adult_id, class_id)))
    # A tablet that was handed a game could be this adult's, and nothing says whose it is.
    games = select(StoredGame.id).filter_by(class_id=class_id)
    end_sign_ins(tx, SignIn.game_id.in_(games))
    tx.session.execute(delete(Link).where(Link.adult_id == adult_id, Link.game_id.in_(games)))
