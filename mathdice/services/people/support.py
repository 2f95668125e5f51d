"""The help that an adult sets for one child."""

from sqlalchemy import update

from mathdice.services.play.recording import touch_all
from mathdice.services.play.tables import unfinished_games_of
from mathdice.services.transaction import writing
from mathdice.storage.database import db
from mathdice.storage.people import Child


def set_support(child_id: int, **columns: object) -> None:
    """It shows at once in any game that the child is playing."""
    with writing():
        db.session.execute(update(Child).filter_by(id=child_id).values(columns))
        touch_all(unfinished_games_of(child_id))
