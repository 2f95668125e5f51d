"""The help that an adult sets for one child."""

from sqlalchemy import select, update

from mathdice.services.play.recording import locked_game, touch
from mathdice.services.transaction import writing
from mathdice.storage.database import db
from mathdice.storage.games import Seat, StoredGame
from mathdice.storage.people import Child


def set_support(child_id: int, **columns: object) -> None:
    """It shows at once in any game that the child is playing."""
    with writing():
        db.session.execute(update(Child).filter_by(id=child_id).values(columns))
        games = select(StoredGame.id).join(Seat).where(Seat.child_id == child_id, ~StoredGame.over)
        for game_id in db.session.scalars(games.order_by(StoredGame.id)).all():
            touch(locked_game(game_id))
