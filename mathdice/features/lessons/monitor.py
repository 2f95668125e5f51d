"""This module says how a lesson or a day is going. Pages ask often, so it reads plain rows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Executable, bindparam, func, select

from mathdice.features.access.classes import children_of
from mathdice.features.games.camps import Today, todays_climbs
from mathdice.features.games.plans import Progress
from mathdice.features.games.tables import Table, find_tables
from mathdice.features.lessons.lessons import progress_in
from mathdice.rules.names import alphabetical
from mathdice.rules.verdicts import Outcome
from mathdice.rules.ways import Way, read_way
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.games import StoredGame
from mathdice.storage.lessons import Attendance, Lesson
from mathdice.storage.live import presence
from mathdice.storage.people import Child, SignIn
from mathdice.storage.results import Chance

RECENT, KEEPS_MISSING = 5, 3  # misses among a child's latest own chances
_NOT_SEEN = (Outcome.MISSED, Outcome.FOUND_WITH_HINT)  # after two misses the way is shown, so no third comes

_ROLL_CALL = (
    select(
        Child.id,
        Child.name,
        Child.animal,
        Attendance.lesson_id,
        Attendance.game_id,
        SignIn.id,
        SignIn.expires_at,
    )
    .outerjoin(Attendance, Attendance.child_id == Child.id)
    .outerjoin(SignIn, (SignIn.id == Attendance.sign_in_id) & (SignIn.class_id == Child.class_id))
    .where(Child.class_id == bindparam("class_id"), ~Child.archived)
)


def _tallies(*which: ColumnElement[bool]) -> Executable:
    back = func.row_number().over(partition_by=Chance.child_id, order_by=Chance.id.desc())
    own = select(Chance.child_id, Chance.outcome, back.label("back")).where(*which, ~Chance.claim).subquery()
    return select(
        own.c.child_id,
        func.count().filter(own.c.outcome == Outcome.FOUND),
        func.count(),
        func.count().filter(own.c.outcome.in_(_NOT_SEEN), own.c.back <= RECENT),
    ).group_by(own.c.child_id)


# By way of its games, which have an index. An unfinished one may have gone on to a later lesson.
# "+ 0" keeps SQLite from going through all the games that the class has ever played.
_GAMES_SINCE = select(StoredGame.id).where(
    StoredGame.lesson_id >= bindparam("lesson_id"), StoredGame.class_id + 0 == bindparam("class_id")
)
IN_LESSON = Chance.game_id.in_(_GAMES_SINCE) & (Chance.lesson_id == bindparam("lesson_id"))
_IN_LESSON = _tallies(IN_LESSON)
_SINCE = _tallies(
    Chance.child_id.in_(select(Child.id).filter_by(class_id=bindparam("class_id"))),
    Chance.at >= bindparam("since"),
)


class Attendee(NamedTuple):
    id: int  # the child's
    name: str
    animal: str
    online: bool = False
    game_id: int | None = None


@dataclass(frozen=True, slots=True)
class Room:
    tables: list[Table]
    present: dict[int, Attendee]
    absent: list[Attendee]
    progress: Progress | None

    @property
    def waiting(self) -> list[Attendee]:
        return [attendee for attendee in self.present.values() if attendee.game_id is None]


class LessonTally(NamedTuple):
    """This counts how a child's own questions have gone in this lesson, or today."""

    found: int = 0
    chances: int = 0
    keeps_missing: bool = False


class Row(NamedTuple):
    """A row of the monitor is one child at a table."""

    attendee: Attendee
    tally: LessonTally
    hints: bool
    step: int
    finish: int
    going: bool
    holding_up: bool
    skippable: str  # the prompt that the teacher can skip, if there is one


def room_of(lesson: Lesson) -> Room:
    present, absent, at = {}, [], now()
    rows = db.session.connection().execute(_ROLL_CALL, {"class_id": lesson.class_id})
    for child_id, name, animal, lesson_id, game_id, sign_in_id, expires_at in sorted(
        rows, key=lambda row: alphabetical(row.name)
    ):
        if sign_in_id is None or (expires_at and expires_at <= at):
            absent.append(Attendee(child_id, name, animal))
        else:
            seated_at = game_id if lesson_id == lesson.id else None
            present[child_id] = Attendee(child_id, name, animal, presence().online(sign_in_id), seated_at)
    tables = find_tables({attendee.game_id for attendee in present.values() if attendee.game_id})
    tables.sort(key=lambda table: table.number or 0)
    return Room(tables, present, absent, progress_in(lesson))


def tallies_in(lesson: Lesson) -> dict[int | None, LessonTally]:
    which = {"lesson_id": lesson.id, "class_id": lesson.class_id}
    return _read_tallies(db.session.connection().execute(_IN_LESSON, which))


def tallies_today(class_id: int) -> dict[int | None, LessonTally]:
    midnight = now().astimezone().replace(hour=0, minute=0, second=0, microsecond=0)
    return _read_tallies(db.session.connection().execute(_SINCE, {"class_id": class_id, "since": midnight}))


def _read_tallies(rows: Iterable[Sequence[int]]) -> dict[int | None, LessonTally]:
    return {
        child: LessonTally(found, chances, missed >= KEEPS_MISSING) for child, found, chances, missed in rows
    }


def rows_at(table: Table, room: Room, tallies: dict[int | None, LessonTally]) -> Iterator[Row]:
    game = table.play
    for seat, player in enumerate(table.players):
        if (attendee := room.present.get(player.child_id or 0)) and attendee.game_id == table.id:
            going = seat in game.waiting_for
            awaited = going and not table.paused
            yield Row(
                attendee,
                tallies.get(attendee.id, LessonTally()),
                player.hints,
                game.steps[seat],
                game.finish,
                going,
                holding_up=awaited and len(game.playing) > 1 and not table.quiet_in(seat),
                skippable=game.prompt(seat) if awaited and len(game.playing) > 1 and not game.winners else "",
            )


class ChildToday(NamedTuple):
    child: Child
    today: Today
    played: bool
    playing_on: int | None  # the sign-in of a device that is in use
    stuck: bool


def class_today(class_id: int) -> list[ChildToday]:
    climbs, tallies = todays_climbs(class_id), tallies_today(class_id)
    signed_in = select(Attendance.child_id, Attendance.sign_in_id).join(Child).filter_by(class_id=class_id)
    devices = {child: device for child, device in db.session.execute(signed_in) if presence().online(device)}
    return [
        ChildToday(
            child,
            Today(climbs.get(child.id, 0), child.daily_goal),
            child.id in tallies or bool(climbs.get(child.id)),  # only being seated is not playing
            devices.get(child.id),
            tallies.get(child.id, LessonTally()).keeps_missing,
        )
        for child in children_of(class_id)
    ]


_MOST_MISSED, _BY_AT_LEAST = 4, 2  # sums, and the children who missed each


class Summary(NamedTuple):
    at: datetime
    progress: Progress | None
    played: list[Child]
    absent: list[Child]
    found: int
    chances: int
    struggled: list[Child]
    moved_up: list[Child]
    most_missed: list[Way]


def last_summary(class_id: int) -> Summary | None:
    """Sum up the latest lesson in which anybody played."""
    lessons = db.session.scalars(select(Lesson).filter_by(class_id=class_id).order_by(Lesson.id.desc()))
    return next((_summary_of(lesson) for lesson in lessons.all() if tallies_in(lesson)), None)


def _summary_of(lesson: Lesson) -> Summary:
    tallies, children = tallies_in(lesson), children_of(lesson.class_id)
    played = [child for child in children if child.id in tallies]
    summits = db.session.scalars(select(StoredGame.summit).filter_by(lesson_id=lesson.id))
    higher = {top["child_id"] for top in summits if top and top["new_mountain"]}
    missers = func.count(Chance.child_id.distinct())
    missed = (
        select(Chance.fact)
        .where(IN_LESSON, Chance.outcome != Outcome.FOUND, ~Chance.claim)
        .group_by(Chance.fact)
        .having(missers >= _BY_AT_LEAST)
    )
    facts = db.session.scalars(
        missed.order_by(missers.desc(), Chance.fact).limit(_MOST_MISSED),
        {"lesson_id": lesson.id, "class_id": lesson.class_id},
    )
    return Summary(
        lesson.opened_at,
        progress_in(lesson),
        played,
        absent=[child for child in children if child.id not in tallies],
        found=sum(tallies[child.id].found for child in played),
        chances=sum(tallies[child.id].chances for child in played),
        struggled=[child for child in played if tallies[child.id].found < tallies[child.id].chances / 2],
        moved_up=[child for child in played if child.id in higher],
        most_missed=[read_way(fact) for fact in facts],
    )
