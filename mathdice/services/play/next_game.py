"""Playing again, with whoever is still at the table."""

from sqlalchemy import select, update

from mathdice.learning.levels import Level
from mathdice.rules.options import MAX_SEATS
from mathdice.services.classroom.lessons import lock_class
from mathdice.services.live.news import announce, game_topic
from mathdice.services.play.new_game import add_game, seats_for, started
from mathdice.services.play.players import Player
from mathdice.services.play.tables import Table
from mathdice.services.transaction import Reach, writing
from mathdice.storage.database import db
from mathdice.storage.games import Seat, SeatKind
from mathdice.storage.lessons import Place
from mathdice.storage.people import Child
from mathdice.storage.sign_ins import SignIn


def play_again(table: Table) -> int:
    with writing(Reach.CLASS):
        lock_class(table.class_id)
        return next_game(table)


def next_game(table: Table) -> int:
    """A finished table's next game, to which its devices follow. However often asked for, there is one."""
    key = f"after {table.id}"
    if game_id := started(table.class_id, key):
        return game_id
    seats = _same_players(table)
    if not seats:
        return table.id
    stored = add_game(table.class_id, key, seats, table.setup, [_carried_step(table, seat) for seat in seats])
    stored.hints = table.hints
    if table.in_open_lesson:
        stored.lesson_id, stored.table_number = table.lesson_id, table.number
    for follower in (Place, SignIn):
        db.session.execute(update(follower).filter_by(game_id=table.id).values(game_id=stored.id))
    announce(game_topic(table.id))
    return stored.id


def _same_players(table: Table) -> list[Seat]:
    if table.in_open_lesson:
        here = select(Place.child_id).filter_by(game_id=table.id).order_by(Place.since).limit(MAX_SEATS)
        return seats_for(db.session.scalars(here).all())
    still_here = db.session.scalars(select(Child.id).filter_by(class_id=table.class_id, archived=False)).all()
    return [
        Seat(kind=player.kind, child_id=player.child_id, animal=player.animal, level=_own_level(player))
        for player in (table.players[seat] for seat in table.game.playing)
        if player.kind is not SeatKind.CHILD or player.child_id in still_here
    ]


def _own_level(player: Player) -> Level | None:
    return None if player.kind is SeatKind.CHILD else player.level


def _carried_step(table: Table, seat: Seat) -> int:
    """Nobody loses a climb: at a shared screen, those still on their way go on from where they are."""
    for player in table.players if table.climb_id else ():
        if player.child_id == seat.child_id and (seat.child_id or player.animal == seat.animal):
            return table.game.steps[player.seat] % table.game.options.finish
    return 0
