"""Worksheets made from what children missed: throws, and questions at the top."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, zip_longest

from sqlalchemy import select

from mathdice.learning.ladder import Family, family_of
from mathdice.learning.questions import Question
from mathdice.rules.measures import Outcome
from mathdice.rules.operations import Operation
from mathdice.rules.ways import Dice, Way, read_way, ways
from mathdice.services.reports.scope import Scope, held_back, shown
from mathdice.storage.database import db
from mathdice.storage.results import Chance, TopAnswer, read_dice, stage_behind

_THROWS, _GAPS = 9, 6  # what fits on one page


@dataclass(frozen=True, slots=True)
class MissedThrow:
    dice: Dice
    fact: Way
    operation: Operation | None

    @property
    def ways(self) -> tuple[Way, ...]:
        return ways(self.dice, self.fact.total, stage_behind(self.operation, self.fact))


@dataclass(frozen=True, slots=True)
class Worksheet:
    throws: tuple[MissedThrow, ...]
    gaps: tuple[Question, ...]


def worksheet_for(scope: Scope, family: Family | None = None) -> Worksheet | None:
    """The facts missed most often come first, and each comes once before any comes twice."""
    misses: dict[Way, list[MissedThrow]] = {}
    for throw in _missed_throws(scope):
        if family in (None, family_of(throw.fact)):
            misses.setdefault(throw.fact, []).append(throw)
    facts = sorted(misses, key=lambda fact: -len(misses[fact]))
    rounds = zip_longest(*(dict.fromkeys(misses[fact]) for fact in facts))
    throws = tuple(throw for throw in chain(*rounds) if throw)[:_THROWS]
    at_top = [one for one in _missed_at_the_top(scope) if family in (None, family_of(one.asked.in_order))]
    gaps = tuple(dict.fromkeys([*at_top[: _GAPS // 2], *_gaps(facts), *at_top]))[:_GAPS]
    return Worksheet(throws, gaps) if throws or gaps else None


def _missed_throws(scope: Scope) -> Iterator[MissedThrow]:
    query = select(Chance.unspent, Chance.fact, Chance.operation).where(
        *scope.of(Chance), *shown(held_back(scope)), Chance.outcome == Outcome.MISSED
    )
    for unspent, fact, operation in db.session.execute(query.order_by(Chance.id.desc())):
        yield MissedThrow(read_dice(unspent), read_way(fact), operation)


def _missed_at_the_top(scope: Scope) -> list[Question]:
    query = select(TopAnswer.asked, TopAnswer.gap).where(*scope.of(TopAnswer), ~TopAnswer.right)
    rows = db.session.execute(query.order_by(TopAnswer.id.desc()))
    return list(dict.fromkeys(Question(read_way(asked), gap) for asked, gap in rows))


def _gaps(facts: Iterable[Way]) -> list[Question]:
    """Each sum with its last term missing, and then in its other forms while there is room."""
    rounds = zip_longest(*(_forms(fact) for fact in facts if len(fact) > 1))
    return [question for question in chain(*rounds) if question]


def _forms(fact: Way) -> list[Question]:
    if fact.operation.any_order:
        terms = fact[::-1]
        forms = [Question(Way(terms[n:] + terms[:n], fact.operation), gap=True) for n in range(len(terms))]
    else:
        forms = [Question(fact, gap=True), Question(fact)]
    return [form for form in forms if not _fits_any_number(form)] or [Question(fact)]


def _fits_any_number(question: Question) -> bool:
    """0 × ? = 0 and 0 ÷ ? = 0."""
    by_tables = question.asked.operation in (Operation.MULTIPLY, Operation.DIVIDE)
    return question.gap and by_tables and question.asked[0] == 0
