"""A stored game with its players, as one immutable picture for the pages."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from mathdice.rules.actions import Action, End, Say
from mathdice.rules.first_place import Round
from mathdice.rules.game import Game
from mathdice.rules.record import read_action
from mathdice.rules.verdicts import Verdict
from mathdice.services.reveals import Reveal, read_reveal
from mathdice.storage.database import db
from mathdice.storage.games import DiceSource, Seat, SeatKind, StoredAction, StoredGame
from mathdice.storage.people import Child


@dataclass(frozen=True, slots=True)
class Player:
    seat: int
    kind: SeatKind
    child_id: int | None
    name: str
    animal: str


@dataclass(frozen=True, slots=True)
class Event:
    action: Action
    verdict: Verdict
    step: int | None  # where its seat stood

    @property
    def seat(self) -> int | None:
        return None if isinstance(self.action, End) else self.action.seat


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    class_id: int
    lesson_id: int | None
    dice_source: DiceSource
    version: int
    game: Game
    throws: int
    hints: bool
    played_at: datetime
    first_place: tuple[Round, ...]
    players: tuple[Player, ...]
    events: tuple[Event, ...]  # since the latest throw, like the reveals
    reveals: tuple[Reveal, ...]

    def moment(self, seat: int) -> str:
        """Names what a seat is being asked. It outlasts other claimants' moves, unlike the version."""
        return f"{self.throws}-{self.game.phase}-{seat}-{self.game.steps[seat]}"

    def last_said(self, seat: int) -> Event | None:
        """The seat's latest typed answer on this throw."""
        said = (event for event in reversed(self.events) if isinstance(event.action, Say))
        return next((event for event in said if event.seat == seat), None)


def find_table(game_id: int) -> Table | None:
    stored = db.session.get(StoredGame, game_id)
    return table_of(stored) if stored else None


def unfinished_tables(class_id: int) -> list[Table]:
    games = select(StoredGame).filter_by(class_id=class_id, over=False).order_by(StoredGame.played_at.desc())
    return [table_of(stored) for stored in db.session.scalars(games).all()]


def table_of(stored: StoredGame) -> Table:
    seats = db.session.execute(
        select(Seat.number, Seat.kind, Seat.child_id, Child.name, Seat.animal)
        .outerjoin(Child)
        .where(Seat.game_id == stored.id)
        .order_by(Seat.number)
    )
    actions = db.session.execute(
        select(StoredAction.record, StoredAction.verdict, StoredAction.step)
        .filter_by(game_id=stored.id, throw=stored.throws)
        .order_by(StoredAction.version)
    ).all()
    return Table(
        id=stored.id,
        class_id=stored.class_id,
        lesson_id=stored.lesson_id,
        dice_source=stored.dice_source,
        version=stored.version,
        game=stored.state,
        throws=stored.throws,
        hints=stored.hints,
        played_at=stored.played_at,
        first_place=tuple([(seat, tuple(dice)) for seat, dice in throws] for throws in stored.first_place),
        players=tuple(
            Player(seat, kind, child, name or "", animal) for seat, kind, child, name, animal in seats
        ),
        events=tuple(
            Event(read_action(record), Verdict(verdict), step) for record, verdict, step in actions if verdict
        ),
        reveals=tuple(read_reveal(record, step) for record, verdict, step in actions if not verdict),
    )
