"""Counting results in the database, in a few queries however many children there are."""

from collections.abc import Sequence

from sqlalchemy import case, func, select

from mathdice.learning.ladder import FACTS
from mathdice.learning.slips import Slip
from mathdice.learning.throws import DiceSource
from mathdice.rules.measures import Outcome
from mathdice.rules.operations import Operation
from mathdice.rules.ways import FACES, Way, ways, write_way
from mathdice.services.reports.report import Count, Report
from mathdice.services.reports.scope import PICKED, Scope, credited, held_back, shown
from mathdice.storage.database import db
from mathdice.storage.results import Chance, RightPass, read_dice

_FACTS = {write_way(fact): fact for fact in FACTS}
_OWN, _PICKED = ~Chance.claim, Chance.dice_source.in_(PICKED)
_FOUND, _MISSED = Chance.outcome == Outcome.FOUND, Chance.outcome == Outcome.MISSED
_FIRST = func.min(Chance.id)
# In the order of Count's fields.
_COUNT = (
    func.count().filter(_OWN),
    func.count().filter(_OWN, _FOUND),
    func.count().filter(_OWN, _MISSED),
    func.count().filter(_OWN, Chance.outcome == Outcome.FOUND_WITH_HINT),
    func.count().filter(_OWN, _PICKED),
    func.count().filter(_OWN, _PICKED, _FOUND),
    func.count().filter(Chance.claim),
    func.count().filter(Chance.claim, _MISSED),
    func.count().filter(_OWN, Chance.dice_source.in_([source for source in DiceSource if source.on_ladder])),
    case((_FIRST.filter(_OWN, _PICKED) == _FIRST.filter(_OWN, _PICKED, _FOUND), 1), else_=0),
)


def reports_by_child(scope: Scope) -> dict[int, Report]:
    reports, held = {child_id: Report() for child_id in scope.child_ids}, held_back(scope)
    for (child_id, fact), count in _by_fact(scope, held).items():
        reports[child_id].facts[fact] = count
    _add_other_ways(reports, scope, held)
    _add_slips(reports, scope, held)
    if held:
        _add_held(reports, scope, held)
    return reports


def counts_by_fact(scope: Scope) -> dict[tuple[int, Way], Count]:
    """By child and fact, for a page that needs no more of a report."""
    return _by_fact(scope, held_back(scope))


def _by_fact(scope: Scope, held: Sequence[int]) -> dict[tuple[int, Way], Count]:
    by = (credited(Chance), Chance.fact)
    facts = select(*by, *_COUNT).where(*scope.of(Chance), *shown(held)).group_by(*by)
    return {(row[0], _FACTS[row[1]]): Count._make(row[2:]) for row in db.session.execute(facts).all()}


def _add_other_ways(reports: dict[int, Report], scope: Scope, held: Sequence[int]) -> None:
    # A single die, where adding counts too. On the ladder the other dice are picked to give no second way.
    query = select(credited(Chance), Chance.unspent, Chance.number).where(
        *scope.of(Chance),
        *shown(held),
        _MISSED,
        Chance.fact.in_([str(face) for face in FACES]),
        Chance.operation == Operation.ADD,
    )
    for child_id, unspent, number in db.session.execute(query).all():
        reports[child_id].other_ways.update(ways(read_dice(unspent), number)[1:])


def _add_slips(reports: dict[int, Report], scope: Scope, held: Sequence[int]) -> None:
    # A pass after a hint is no right pass, though its wrong tries count.
    passes = [(RightPass.slips > "") | ~RightPass.hinted]
    for result, where in ((Chance, [Chance.slips > "", *shown(held)]), (RightPass, passes)):
        by = (credited(result), result.slips)
        query = select(*by, func.count()).where(*scope.of(result), *where).group_by(*by)
        for child_id, slips, times in db.session.execute(query).all():
            report = reports[child_id]
            report.right_passes += 0 if slips else times
            for slip in map(Slip, slips.split()):
                report.slips[slip] += times
                report.wrong_tries += 0 if slip is Slip.NO_TRY else times


def _add_held(reports: dict[int, Report], scope: Scope, held: Sequence[int]) -> None:
    by = (credited(Chance), Chance.number)
    query = select(*by, func.sum(Chance.wrong_tries), *_COUNT).where(Chance.id.in_(held), *scope.of(Chance))
    for child_id, number, wrong_tries, *count in db.session.execute(query.group_by(*by)):
        reports[child_id].held[number] = Count(*count)
        reports[child_id].wrong_tries += wrong_tries
