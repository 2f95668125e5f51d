"""Playing again, with whoever is still at the table."""

from sqlalchemy import select

from mathdice.learning.levels import Level
from mathdice.rules.options import MAX_SEATS
from mathdice.services.play.climbs import USUAL_MINUTES, begin_climb
from mathdice.services.play.new_game import add_game, seats_for, started
from mathdice.services.play.players import Player
from mathdice.services.play.tables import Table
from mathdice.services.transaction import Transaction
from mathdice.storage.database import db
from mathdice.storage.games import Seat, SeatKind
from mathdice.storage.lessons import Attendance
from mathdice.storage.sign_ins import SignIn


def next_game(tx: Transaction, table: Table) -> int:
    """A finished table's next game, to which its devices follow. However often asked for, there is one."""
    key = f"after {table.id}"
    if game_id := started(table.class_id, key):
        return game_id
    seats = _same_players(table)
    if not seats:
        return table.id
    setup = table.setup
    if table.climb and table.climb.reached and not table.in_open_lesson:  # a family's next goal
        setup = begin_climb(tx, table.class_id, setup, 1, USUAL_MINUTES)
    stored = add_game(tx, table.class_id, key, seats, setup, [_carried_step(table, seat) for seat in seats])
    stored.hints = table.hints
    if table.in_open_lesson:
        stored.lesson_id, stored.table_number = table.lesson_id, table.number
    for kind in (Attendance, SignIn):
        for follower in tx.session.scalars(select(kind).filter_by(game_id=table.id)).all():
            tx.change(follower, game_id=stored.id)
    return stored.id


def _same_players(table: Table) -> list[Seat]:
    if table.in_open_lesson:
        here = (
            select(Attendance.child_id)
            .filter_by(game_id=table.id)
            .order_by(Attendance.sitting_id)
            .limit(MAX_SEATS)
        )
        return seats_for(db.session.scalars(here).all())
    playing = (table.players[seat] for seat in table.game.playing)
    once_each = {player.child_id or player.animal: player for player in playing}  # two may have been merged
    return [
        Seat(kind=player.kind, child_id=player.child_id, animal=player.animal, level=_own_level(player))
        for player in once_each.values()
        if player.kind is not SeatKind.CHILD or player.on_roll
    ]


def _own_level(player: Player) -> Level | None:
    return None if player.kind is SeatKind.CHILD else player.level


def _carried_step(table: Table, seat: Seat) -> int:
    """Nobody loses a climb: at a shared screen, those still on their way go on from where they are."""
    for player in table.players if table.climb_id else ():
        if player.child_id == seat.child_id and (seat.child_id or player.animal == seat.animal):
            return table.game.steps[player.seat] % table.game.options.finish
    return 0
