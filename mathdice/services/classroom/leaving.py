"""Children leaving their devices and tables. For use inside a writing transaction."""

from sqlalchemy import select

from mathdice.rules.actions import Leave
from mathdice.services.live.news import announce, sign_in_topic
from mathdice.services.play.recording import direct, locked_game
from mathdice.services.play.tables import unfinished_games_of
from mathdice.storage.database import db
from mathdice.storage.games import Seat
from mathdice.storage.lessons import Place


def sign_out_child(child_id: int) -> None:
    """Free the child's name. Their table goes on without them, and their seat waits for them."""
    if place := db.session.get(Place, child_id):
        if place.game_id:
            leave_table(child_id, place.game_id, for_now=True)
        announce(sign_in_topic(place.sign_in_id))
        db.session.delete(place)
        db.session.flush()


def withdraw_child(child_id: int) -> None:
    """Before a child is moved, archived, merged or erased: out of their device and every unfinished game."""
    sign_out_child(child_id)
    for game_id in unfinished_games_of(child_id):
        leave_table(child_id, game_id)


def leave_table(child_id: int, game_id: int, *, for_now: bool = False) -> None:
    """The last player to leave ends a game, unless they leave only for now."""
    stored = locked_game(game_id)
    for seat in db.session.scalars(select(Seat).filter_by(game_id=game_id, child_id=child_id)).all():
        seat.kept = for_now
        if not (for_now and stored.state.playing == (seat.number,)):
            direct(stored, Leave(seat.number))
