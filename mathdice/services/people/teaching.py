"""Adding classes, changing their settings and sharing them."""

from collections.abc import Sequence

from sqlalchemy import delete, select

from mathdice.services.live.news import announce, class_topic
from mathdice.services.people.classes import add_class, classes_of, teaches
from mathdice.services.people.sign_in import end_sign_ins
from mathdice.services.transaction import writing
from mathdice.storage.database import db
from mathdice.storage.games import StoredGame
from mathdice.storage.people import Adult, SchoolClass, Teaching
from mathdice.storage.sign_ins import Link, SignIn


def create_class(adult_id: int, name: str) -> int:
    """The class's id. An adult who has one of that name is given that one, so a double tap adds one."""
    with writing():
        same = (found for found in classes_of(adult_id) if found.name == name and not found.made_up)
        return (next(same, None) or add_class(db.session.get_one(Adult, adult_id), SchoolClass(name=name))).id


def rename_class(class_id: int, name: str) -> None:
    with writing():
        db.session.get_one(SchoolClass, class_id).name = name
        announce(class_topic(class_id))


def set_cards_only(class_id: int, on: bool) -> None:
    with writing():
        db.session.get_one(SchoolClass, class_id).cards_only = on
        announce(class_topic(class_id))


def teachers_of(class_id: int) -> Sequence[Adult]:
    query = select(Adult).join(Teaching).filter_by(class_id=class_id).order_by(Adult.id)
    return db.session.scalars(query).all()


def share_class(class_id: int, adult_id: int) -> None:
    with writing():
        if not teaches(adult_id, class_id):
            db.session.add(Teaching(adult_id=adult_id, class_id=class_id))


def stop_sharing(class_id: int, adult_id: int) -> bool:
    """False for a class's last adult, who must stay or its records would be out of everybody's reach."""
    with writing():
        if teaches(adult_id, class_id):
            if len(teachers_of(class_id)) == 1:
                return False
            end_teaching(adult_id, class_id)
        return True


def end_teaching(adult_id: int, class_id: int) -> None:
    """For use inside a writing transaction."""
    db.session.execute(delete(Teaching).filter_by(adult_id=adult_id, class_id=class_id))
    # A tablet that was handed a game could be this adult's, and nothing says whose it is.
    games = select(StoredGame.id).filter_by(class_id=class_id)
    end_sign_ins(SignIn.game_id.in_(games))
    db.session.execute(delete(Link).where(Link.adult_id == adult_id, Link.game_id.in_(games)))
    announce(class_topic(class_id))
