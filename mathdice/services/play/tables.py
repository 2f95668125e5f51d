"""A stored game with its players, as one immutable picture for the pages."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, select

from mathdice.learning.families import Family
from mathdice.rules.actions import Action, End
from mathdice.rules.first_place import Round
from mathdice.rules.game import Game
from mathdice.rules.record import read_action
from mathdice.rules.verdicts import Verdict
from mathdice.services.play.climbs import Progress, progress
from mathdice.services.play.memory import Memory, read_memory
from mathdice.services.play.plans import Setup
from mathdice.services.play.players import Player, players_of
from mathdice.services.play.reveals import Reveal, read_reveal
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.games import DiceSource, Seat, StoredAction, StoredGame
from mathdice.storage.lessons import Lesson

QUIET_SECONDS = 60
QUIET_AGAIN_SECONDS = 10  # for a child who was skipped last time too

_LATEST_THROW = (
    select(StoredAction)
    .join(StoredGame, (StoredGame.id == StoredAction.game_id) & (StoredGame.throws == StoredAction.throw))
    .where(StoredGame.id.in_(bindparam("ids", expanding=True)))
    .order_by(StoredAction.version)
)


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
    lesson_ends_at: datetime | None
    number: int | None  # in its lesson
    paused: bool
    dice_source: DiceSource
    focus: Family | None
    climb_id: int | None
    climb: Progress | None
    version: int
    game: Game
    throws: int
    hints: bool  # the game's own switch
    class_hints: bool
    played_at: datetime
    first_place: tuple[Round, ...]
    players: tuple[Player, ...]
    memory: Memory
    events: tuple[Event, ...]  # since the latest throw, like the reveals
    reveals: tuple[Reveal, ...]
    keys: frozenset[str]  # of those actions and hints; an earlier throw's press is too late anyway
    pressed_by: int | None = None  # the seat whose press has just made this picture, if one has

    @property
    def setup(self) -> Setup:
        return Setup(self.game.options, self.dice_source, self.focus, self.climb_id)

    @property
    def in_open_lesson(self) -> bool:
        return self.lesson_ends_at is not None and self.lesson_ends_at > now()

    @property
    def idle_seconds(self) -> float:
        return (now() - self.played_at).total_seconds()

    def moment(self, seat: int) -> str:
        """Names what a seat is being asked. It outlasts other claimants' moves, unlike the version."""
        return f"{self.throws}-{self.game.phase}-{seat}-{self.game.steps[seat]}"

    def is_now(self, seat: int, moment: str) -> bool:
        return not self.paused and seat in self.game.waiting_for and moment == self.moment(seat)

    def hints_for(self, seat: int) -> bool:
        return self.hints or self.class_hints or self.players[seat].hints

    def quiet_in(self, seat: int) -> float:
        """Seconds until the table may skip a seat that it is waiting for."""
        patience = QUIET_AGAIN_SECONDS if seat in self.memory.skipped else QUIET_SECONDS
        return max(patience - self.idle_seconds, 0)


def unfinished_tables(class_id: int, child_ids: Sequence[int] = ()) -> list[Table]:
    """The latest games outside lessons in which all of these children, if any, are playing."""
    games = select(StoredGame).filter_by(class_id=class_id, over=False, lesson_id=None)
    for child_id in child_ids:
        games = games.where(StoredGame.id.in_(select(Seat.game_id).filter_by(child_id=child_id)))
    tables = tables_of(db.session.scalars(games.order_by(StoredGame.played_at.desc()).limit(20)).all())
    return [t for t in tables if set(child_ids) <= {t.players[seat].child_id for seat in t.game.playing}]


def unfinished_games_of(child_id: int) -> Sequence[int]:
    games = select(StoredGame.id).join(Seat).where(Seat.child_id == child_id, ~StoredGame.over)
    return db.session.scalars(games.order_by(StoredGame.id)).all()


def unsaved_table(game: Game, players: Sequence[Player]) -> Table:
    """A picture of a game that is in no database."""
    unsaved = StoredGame(
        id=0, dice_source=DiceSource.FAIR, state=game, version=0, first_place=[], memory={}, played_at=now()
    )
    return _picture(unsaved, list(players), [])


def table_of(stored: StoredGame) -> Table:
    return tables_of([stored])[0]


def tables_of(games: Sequence[StoredGame]) -> list[Table]:
    ids = [stored.id for stored in games]
    players, done = players_of(ids), defaultdict(list)
    for action in db.session.scalars(_LATEST_THROW, {"ids": ids}):
        done[action.game_id].append(action)
    return [_picture(stored, players[stored.id], done[stored.id]) for stored in games]


def _picture(stored: StoredGame, players: list[Player], done: list[StoredAction]) -> Table:
    # Read afresh, like the players: on PostgreSQL, what this request saw before may be older than the game.
    lesson = db.session.get(Lesson, stored.lesson_id, populate_existing=True) if stored.lesson_id else None
    return Table(
        id=stored.id,
        class_id=stored.class_id,
        lesson_id=stored.lesson_id,
        lesson_ends_at=lesson.ends_at if lesson else None,
        number=stored.table_number,
        paused=bool(lesson and lesson.paused and lesson.ends_at > now()),
        dice_source=stored.dice_source,
        focus=stored.focus,
        climb_id=stored.climb_id,
        climb=progress(stored.climb_id),
        version=stored.version,
        game=stored.state,
        throws=stored.throws,
        hints=stored.hints,
        class_hints=bool(lesson and lesson.hints),
        played_at=stored.played_at,
        first_place=tuple([(seat, tuple(dice)) for seat, dice in throws] for throws in stored.first_place),
        players=tuple(players),
        memory=read_memory(stored.memory),
        events=tuple(Event(read_action(a.record), Verdict(a.verdict), a.step) for a in done if a.verdict),
        reveals=tuple(read_reveal(a.record, a.step) for a in done if not a.verdict),
        keys=frozenset(action.key for action in done),
    )
