"""Who played in a week, and where each child stood at its end."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime, tzinfo

from sqlalchemy import func, select

from mathdice.learning.ladder import STAGES
from mathdice.services.reports.growth import Known, baselines, known_by
from mathdice.services.transaction import Transaction
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.people import Child, SchoolClass
from mathdice.storage.standings import Standing


@dataclass(frozen=True, slots=True)
class ChildsWeek:
    child: Child
    days: int  # on which they answered something
    stage: int | None  # none until they are placed
    moved_up: bool


def weeks_of(
    children: Sequence[Child], since: datetime, before: datetime, zone: tzinfo | None
) -> list[ChildsWeek]:
    ids = [child.id for child in children]
    days: dict[int, set[date]] = {child_id: set() for child_id in ids}
    hours = select(Standing.child_id, Standing.hour).where(
        Standing.child_id.in_(ids), Standing.hour >= since, Standing.hour < before
    )
    for child_id, hour in db.session.execute(hours):
        days[child_id].add(hour.astimezone(zone).date())
    start, end = baselines(ids) | known_by(ids, since), known_by(ids, before)
    weeks, this_week = [], before > now()
    for child in children:
        first, last = (_stage(child, known.get(child.id), steered=this_week) for known in (start, end))
        weeks.append(ChildsWeek(child, len(days[child.id]), last, bool(first and last and last > first)))
    return weeks


def last_played(child_ids: Collection[int], before: datetime) -> datetime | None:
    hour = select(func.max(Standing.hour)).where(Standing.child_id.in_(child_ids), Standing.hour < before)
    return db.session.scalar(hour)


def set_weekly_goal(tx: Transaction, school_class: SchoolClass, days: int) -> None:
    tx.change(school_class, weekly_goal=days)


def _stage(child: Child, known: Known | None, *, steered: bool) -> int | None:
    """The one that they play. Today's pin or cap says nothing about a past week."""
    if not steered:
        return known.stage if known else None
    return child.pinned_stage or (min(known.stage, child.stage_cap or STAGES[-1]) if known else None)
