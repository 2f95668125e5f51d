"""How a lesson went, in a few lines."""

from typing import NamedTuple

from sqlalchemy import func, select

from mathdice.rules.measures import Outcome
from mathdice.rules.ways import Way, read_way
from mathdice.services.classroom.monitor import tallies_in
from mathdice.services.people.classes import children_of
from mathdice.storage.database import db
from mathdice.storage.games import Seat, StoredGame
from mathdice.storage.lessons import Lesson
from mathdice.storage.people import Child
from mathdice.storage.results import Chance

_MOST_MISSED, _BY_AT_LEAST = 4, 2  # sums, and the children who missed each


class Summary(NamedTuple):
    played: list[Child]
    absent: list[Child]
    found: int
    chances: int
    struggled: list[Child]
    moved_up: list[Child]
    most_missed: list[Way]


def summary_of(lesson: Lesson) -> Summary:
    tallies, children = tallies_in(lesson), children_of(lesson.class_id)
    played = [child for child in children if child.id in tallies]
    games = select(StoredGame.id).filter_by(lesson_id=lesson.id)
    summits = select(Seat.child_id, StoredGame.summit).join(StoredGame).where(StoredGame.id.in_(games))
    higher = {child for child, summit in db.session.execute(summits) if summit and summit["new_mountain"]}
    missers = func.count(Chance.child_id.distinct())
    missed = (
        select(Chance.fact)
        .where(Chance.game_id.in_(games), Chance.lesson_id == lesson.id)
        .where(Chance.outcome != Outcome.FOUND, ~Chance.claim)
        .group_by(Chance.fact)
        .having(missers >= _BY_AT_LEAST)
    )
    facts = db.session.scalars(missed.order_by(missers.desc(), Chance.fact).limit(_MOST_MISSED))
    return Summary(
        played,
        absent=[child for child in children if child.id not in tallies],
        found=sum(tallies[child.id].found for child in played),
        chances=sum(tallies[child.id].chances for child in played),
        struggled=[child for child in played if tallies[child.id].found < tallies[child.id].chances / 2],
        moved_up=[child for child in played if child.id in higher],
        most_missed=[read_way(fact) for fact in facts],
    )
