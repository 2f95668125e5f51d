"""Playing again, with whoever is still at the table."""

from dataclasses import replace

from sqlalchemy import select

from mathdice.rules.options import MAX_SEATS
from mathdice.services.play.new_game import add_game, seats_for, started
from mathdice.services.play.plans import Setup
from mathdice.services.play.tables import Table
from mathdice.services.transaction import Transaction
from mathdice.storage.database import db
from mathdice.storage.games import Seat, SeatKind, StoredGame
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
    setup = table.setup if table.in_open_lesson else replace(table.setup, goal_id=None)
    stored = carrying_on(tx, table, key, seats, setup)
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
        Seat(kind=player.kind, child_id=player.child_id, animal=player.animal, level=player.level)
        for player in once_each.values()
        if player.kind is not SeatKind.CHILD or player.on_roll
    ]


def carrying_on(tx: Transaction, table: Table, key: str, seats: list[Seat], setup: Setup) -> StoredGame:
    """Nobody loses a climb: in the new game, those who were on their way go on from where they are."""
    climbing = {
        table.players[seat].child_id: seat
        for seat in table.routes
        if table.dice_source.climbing and 0 < table.game.steps[seat] < table.game.options.finish
    }
    old = {new: climbing[seat.child_id] for new, seat in enumerate(seats) if seat.child_id in climbing}
    steps = [table.game.steps[old[new]] if new in old else 0 for new in range(len(seats))]
    return add_game(
        tx, table.class_id, key, seats, setup, steps, {new: table.routes[old[new]] for new in old}
    )
