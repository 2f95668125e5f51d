"""Starting games."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from mathdice.rules.first_place import throw_for_first_place
from mathdice.rules.game import Game
from mathdice.rules.names import name_key
from mathdice.rules.options import Options
from mathdice.rules.record import write_start
from mathdice.services.animals import free_animal
from mathdice.services.classes import add_child
from mathdice.services.dice import fair_dice
from mathdice.services.tables import Table
from mathdice.services.transaction import writing
from mathdice.storage.database import db
from mathdice.storage.games import Seat, StoredGame
from mathdice.storage.people import Child


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    animal: str = ""


def start_game(class_id: int, key: str, entrants: Sequence[Entrant], options: Options) -> int:
    """Seat the named children, adding any who are new to the class. Returns the game's id."""
    with writing():
        if started := _started(class_id, key):
            return started
        chosen = [entrant.animal for entrant in entrants]
        children = [_child(class_id, entrant, chosen) for entrant in entrants]
        # A child's usual counter gives way to another's choice of it for this game.
        seats = [
            Seat(child_id=child.id, animal=wish or free_animal(chosen, child.animal))
            for child, wish in zip(children, chosen, strict=True)
        ]
        return add_game(class_id, key, seats, options).id


def play_again(table: Table) -> int:
    """The next game of a finished table. However often it is asked for, there is one."""
    key = f"after {table.id}"
    with writing():
        if started := _started(table.class_id, key):
            return started
        players = [table.players[seat] for seat in table.game.playing] or table.players
        seats = [Seat(kind=player.kind, child_id=player.child_id, animal=player.animal) for player in players]
        return add_game(table.class_id, key, seats, table.game.options).id


def add_game(class_id: int, key: str, seats: Sequence[Seat], options: Options) -> StoredGame:
    starter, rounds = throw_for_first_place(len(seats), lambda: fair_dice(options.dice))
    game = Game(options, (0,) * len(seats), starter)
    stored = StoredGame(
        class_id=class_id, key=key, start=write_start(game), first_place=rounds, state=game, version=0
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
