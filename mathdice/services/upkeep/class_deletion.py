"""Deleting a class with all that is its own."""

from sqlalchemy import delete, or_, select

from mathdice.rules.actions import End
from mathdice.services.live.news import announce, class_topic
from mathdice.services.people.children import remove_child
from mathdice.services.people.sign_in import end_sign_ins, new_token
from mathdice.services.play.recording import direct, locked_game, touch
from mathdice.services.transaction import writing
from mathdice.storage.database import db
from mathdice.storage.games import Seat, StoredGame
from mathdice.storage.people import Child, SchoolClass
from mathdice.storage.sign_ins import Link, SignIn


def delete_class(class_id: int) -> None:
    with writing():
        db.session.get_one(SchoolClass, class_id, with_for_update=True)
        games = select(StoredGame.id).filter_by(class_id=class_id)
        end_sign_ins(or_(SignIn.class_id == class_id, SignIn.game_id.in_(games)))
        db.session.execute(delete(Link).where(Link.game_id.in_(games)))
        _pass_on_games(class_id)
        db.session.execute(delete(StoredGame).filter_by(class_id=class_id))
        # They may have seats in other classes' games too.
        for child_id in db.session.scalars(select(Child.id).filter_by(class_id=class_id)).all():
            remove_child(child_id)
        db.session.execute(delete(SchoolClass).filter_by(id=class_id))
        announce(class_topic(class_id))


def _pass_on_games(class_id: int) -> None:
    """Results go when their game does, so the games of a child who has moved follow them."""
    moved = (
        select(Seat.game_id, Child.class_id)
        .join(Child, Child.id == Seat.child_id)
        .join(StoredGame, StoredGame.id == Seat.game_id)
        .where(StoredGame.class_id == class_id, Child.class_id != class_id)
    )
    for game_id, heir in dict(db.session.execute(moved).all()).items():
        stored = locked_game(game_id)
        direct(stored, End())
        touch(stored)
        stored.class_id, stored.key, stored.lesson_id, stored.table_number = heir, new_token(), None, None
