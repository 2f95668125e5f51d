"""Starting games."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select, update

from mathdice.rules.first_place import throw_for_first_place
from mathdice.rules.game import Game
from mathdice.rules.names import name_key
from mathdice.rules.options import MAX_SEATS
from mathdice.rules.record import write_start
from mathdice.services.animals import free_animal
from mathdice.services.classes import add_child
from mathdice.services.dice import fair_dice
from mathdice.services.lessons import lock_class
from mathdice.services.news import announce, game_topic
from mathdice.services.plans import Setup
from mathdice.services.tables import Table
from mathdice.services.transaction import Reach, writing
from mathdice.storage.database import db
from mathdice.storage.games import Seat, SeatKind, StoredGame
from mathdice.storage.lessons import Place
from mathdice.storage.people import Child
from mathdice.storage.sign_ins import SignIn


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    animal: str = ""


def start_game(class_id: int, key: str, entrants: Sequence[Entrant], setup: Setup) -> int:
    """Seat the named children, adding any who are new to the class. Returns the game's id."""
    with writing(Reach.CLASS):
        lock_class(class_id)
        if started := _started(class_id, key):
            return started
        chosen = [entrant.animal for entrant in entrants]
        children = [_child(class_id, entrant, chosen) for entrant in entrants]
        # A child's usual counter gives way to another's choice of it for this game.
        seats = [
            Seat(child_id=child.id, animal=wish or free_animal(chosen, child.animal))
            for child, wish in zip(children, chosen, strict=True)
        ]
        return add_game(class_id, key, seats, setup).id


def start_own_game(class_id: int, key: str, child_ids: Sequence[int], setup: Setup) -> int:
    """A game that children start for themselves, outside a lesson."""
    with writing(Reach.CLASS):
        lock_class(class_id)
        return _started(class_id, key) or add_game(class_id, key, seats_for(child_ids), setup).id


def play_again(table: Table) -> int:
    """A finished table's next game, to which its devices follow. However often asked for, there is one."""
    key = f"after {table.id}"
    with writing(Reach.CLASS):
        lock_class(table.class_id)
        if started := _started(table.class_id, key):
            return started
        seats = _same_players(table)
        if not seats:
            return table.id
        stored = add_game(table.class_id, key, seats, table.setup)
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
    players = [table.players[seat] for seat in table.game.playing]
    still_here = db.session.scalars(select(Child.id).filter_by(class_id=table.class_id, archived=False)).all()
    return [
        Seat(kind=player.kind, child_id=player.child_id, animal=player.animal)
        for player in players
        if player.kind is not SeatKind.CHILD or player.child_id in still_here
    ]


def seats_for(child_ids: Sequence[int]) -> list[Seat]:
    return [
        Seat(child_id=child_id, animal=db.session.get_one(Child, child_id).animal) for child_id in child_ids
    ]


def add_game(class_id: int, key: str, seats: Sequence[Seat], setup: Setup) -> StoredGame:
    options = setup.options
    starter, rounds = throw_for_first_place(len(seats), lambda: fair_dice(options.dice))
    game = Game(options, (0,) * len(seats), starter)
    stored = StoredGame(
        class_id=class_id,
        key=key,
        start=write_start(game),
        first_place=rounds,
        state=game,
        version=0,
        dice_source=setup.dice_source,
    )
    db.session.add(stored)
    db.session.flush()
    for number, seat in enumerate(seats):
        seat.game_id, seat.number = stored.id, number
        if seat.animal in (earlier.animal for earlier in seats[:number]):
            seat.animal = free_animal([other.animal for other in seats])
    db.session.add_all(seats)
    return stored


def _started(class_id: int, key: str) -> int | None:
    return db.session.scalar(select(StoredGame.id).filter_by(class_id=class_id, key=key))


def _child(class_id: int, entrant: Entrant, chosen: Sequence[str]) -> Child:
    key = name_key(entrant.name)
    child = db.session.scalar(select(Child).filter_by(class_id=class_id, name_key=key))
    child = child or add_child(class_id, entrant.name, avoid=chosen)
    child.archived = False
    child.animal = entrant.animal or child.animal
    db.session.flush()
    return child
