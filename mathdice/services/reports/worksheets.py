"""Worksheets made from the throws that children missed."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain, zip_longest

from sqlalchemy import select

from mathdice.learning.ladder import Family, family_of
from mathdice.rules.measures import Outcome
from mathdice.rules.ways import Dice, Way, ways
from mathdice.services.reports.scope import Scope, held_back, shown
from mathdice.storage.database import db
from mathdice.storage.results import Chance, read_dice

_THROWS, _GAPS = 9, 6  # what fits on one page


@dataclass(frozen=True, slots=True)
class Question:
    dice: Dice
    number: int

    @property
    def ways(self) -> tuple[Way, ...]:
        return ways(self.dice, self.number)


@dataclass(frozen=True, slots=True)
class Worksheet:
    throws: tuple[Question, ...]
    gaps: tuple[Way, ...]  # sums to be asked without their last term


def worksheet_for(scope: Scope, family: Family | None = None) -> Worksheet | None:
    """The facts missed most often come first, and each comes once before any comes twice."""
    query = select(Chance.unspent, Chance.number).where(
        *scope.of(Chance), *shown(held_back(scope)), Chance.outcome == Outcome.MISSED
    )
    misses: dict[Way, list[Question]] = {}
    for unspent, number in db.session.execute(query.order_by(Chance.id.desc())):
        question = Question(read_dice(unspent), number)
        if family in (None, family_of(question.ways[0])):
            misses.setdefault(question.ways[0], []).append(question)
    facts = sorted(misses, key=lambda fact: -len(misses[fact]))
    rounds = zip_longest(*(dict.fromkeys(misses[fact]) for fact in facts))
    throws = tuple(question for question in chain(*rounds) if question)[:_THROWS]
    return Worksheet(throws, _gaps(facts)) if throws else None


def _gaps(facts: Collection[Way]) -> tuple[Way, ...]:
    """Each sum largest term first, and then with another term missing while there is room."""
    sums = [fact[::-1] for fact in facts if len(fact) > 1]
    turned = (way[turn:] + way[:turn] for turn in range(3) for way in sums)
    return tuple(dict.fromkeys(turned))[:_GAPS]
