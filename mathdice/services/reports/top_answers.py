"""Answers to the questions at the top of a climb. They are in no accuracy."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select

from mathdice.learning.questions import Question
from mathdice.learning.tally import Tally
from mathdice.rules.ways import read_way
from mathdice.services.reports.scope import Scope
from mathdice.storage.database import db
from mathdice.storage.results import TopAnswer

_LISTED = 30


@dataclass(frozen=True, slots=True)
class Answered:
    question: Question
    at: datetime
    game_id: int
    throw: int


@dataclass(frozen=True, slots=True)
class TopAnswers:
    tally: Tally
    latest: list[Answered]


def top_answers(scope: Scope) -> TopAnswers:
    counts = select(func.count().filter(TopAnswer.right), func.count(TopAnswer.id)).where(
        *scope.of(TopAnswer)
    )
    query = select(TopAnswer).where(*scope.of(TopAnswer)).order_by(TopAnswer.at.desc(), TopAnswer.id.desc())
    latest = [
        Answered(Question(read_way(row.asked), row.gap, row.typed), row.at, row.game_id, row.throw)
        for row in db.session.scalars(query.limit(_LISTED))
    ]
    return TopAnswers(Tally(*db.session.execute(counts).one()), latest)
