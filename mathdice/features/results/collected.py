"""A child collects each sum that they have moved by, for their stickers and certificates."""

from sqlalchemy import ColumnElement, exists, select

from mathdice.features.results.counting import Scope
from mathdice.learning.ladder import is_fact, stage_of
from mathdice.rules.reading import read_sum
from mathdice.rules.verdicts import Outcome
from mathdice.rules.ways import Way, read_way, write_way
from mathdice.storage.database import db
from mathdice.storage.results import Chance

# It rules out most of a climb's facts at their first other row, where a year has hundreds.
_OTHER = Chance.__table__.alias().c
_CLIMBED_BEFORE = Chance.question.is_not(None) & exists().where(
    (_OTHER.child_id == Chance.child_id) & (_OTHER.fact == Chance.fact) & (_OTHER.game_id != Chance.game_id),
    (_OTHER.outcome != Outcome.MISSED) & _OTHER.question.is_not(None),
)


def sums_collected(scope: Scope) -> list[Way]:
    """List them, with help or without, the hardest first."""
    return sorted(
        _sums(*scope.shown), key=lambda way: (stage_of(way), way.total, len(way), way), reverse=True
    )


def count_new_sums(child_id: int, game_id: int) -> int:
    """Count those that the child collected in this game, and in no other."""
    # "+ 0" has it go by the game's index, and not through all of the child's answers.
    sums = _sums(Chance.child_id + 0 == child_id, Chance.game_id == game_id, ~_CLIMBED_BEFORE)
    facts = {text for way in sums for text in (write_way(way), str(way.total))}  # or under a lone die
    return len(sums - _sums(Chance.child_id == child_id, Chance.game_id != game_id, Chance.fact.in_(facts)))


def _sums(*where: ColumnElement[bool]) -> set[Way]:
    """In a climb a child collects the fact, and at a table what they typed."""
    moved = select(Chance.fact).where(*where, Chance.outcome != Outcome.MISSED)
    climbed = db.session.scalars(moved.where(Chance.question.is_not(None)).distinct())
    rows = db.session.execute(moved.add_columns(Chance.typed).filter_by(question=None))
    typed = {(tries[-1], fact) for fact, tries in rows}
    return {*map(read_way, climbed), *(_collected(text, read_way(fact)) for text, fact in typed)}


def _collected(typed: str, fact: Way) -> Way:
    """1+4 where the 5 would have done is a sum of its own, but 0+1+4 is no fact."""
    said = read_sum(typed, (fact.operation,))
    way = Way(said.terms, fact.operation).in_order if said else fact
    return way if is_fact(way) else fact
