"""A lesson as the teacher sees it."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import select

from mathdice.rules.measures import Outcome
from mathdice.services.live.presence import online
from mathdice.services.people.classes import children_of
from mathdice.services.people.sign_in import still_valid
from mathdice.services.play.climbs import Progress
from mathdice.services.play.tables import Table, tables_of
from mathdice.storage.database import db
from mathdice.storage.games import StoredGame
from mathdice.storage.lessons import Lesson, Place
from mathdice.storage.people import Child
from mathdice.storage.results import Chance
from mathdice.storage.sign_ins import SignIn

LATELY, KEEPS_MISSING = 5, 3  # misses among a child's latest own chances


@dataclass(frozen=True, slots=True)
class Attendee:
    child: Child
    online: bool
    game_id: int | None


@dataclass(frozen=True, slots=True)
class Room:
    tables: list[Table]
    present: dict[int, Attendee]
    absent: list[Child]

    @property
    def climb(self) -> Progress | None:
        return next((table.climb for table in self.tables if table.climb), None)

    @property
    def waiting(self) -> list[Attendee]:
        return [attendee for attendee in self.present.values() if attendee.game_id is None]


@dataclass(frozen=True, slots=True)
class Form:
    """How a child's own throws have gone in this lesson."""

    found: int = 0
    chances: int = 0
    keeps_missing: bool = False


def room_of(lesson: Lesson) -> Room:
    query = select(Place).join(SignIn).where(SignIn.class_id == lesson.class_id, still_valid())
    places = {place.child_id: place for place in db.session.scalars(query)}
    children = children_of(lesson.class_id)
    present = {
        child.id: Attendee(
            child, online(place.sign_in_id), place.game_id if place.lesson_id == lesson.id else None
        )
        for child in children
        if (place := places.get(child.id))
    }
    games = select(StoredGame).where(StoredGame.id.in_({attendee.game_id for attendee in present.values()}))
    tables = tables_of(db.session.scalars(games.order_by(StoredGame.table_number)).all())
    return Room(tables, present, [child for child in children if child.id not in present])


def forms_in(lesson: Lesson, room: Room) -> dict[int, Form]:
    query = select(Chance.child_id, Chance.outcome).where(
        Chance.child_id.in_(room.present), Chance.at >= lesson.opened_at, ~Chance.claim
    )
    outcomes = defaultdict(list)
    for child_id, outcome in db.session.execute(query.order_by(Chance.at, Chance.id)):
        outcomes[child_id].append(outcome)
    return {
        child_id: Form(
            mine.count(Outcome.FOUND), len(mine), mine[-LATELY:].count(Outcome.MISSED) >= KEEPS_MISSING
        )
        for child_id in room.present
        for mine in [outcomes[child_id]]
    }
