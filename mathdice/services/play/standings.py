"""Bringing children's standings up to their latest answer. Reports ask for it, so a move pays nothing.

An hour's standing rests only on answers up to then, and is rewritten only if those change hands.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import delete, func, insert, select, update

from mathdice.learning.learner import Learner
from mathdice.services.play.learners import Folded, answers_after, day_of, fingerprints_of
from mathdice.services.transaction import Transaction, write_in_batches
from mathdice.storage.database import db
from mathdice.storage.people import Child
from mathdice.storage.standings import Bookmark, Standing

_INSTANT = timedelta(microseconds=1)


class _Change(NamedTuple):
    child_id: int
    was: int | None  # the bookmark's fingerprint, so that of two requests at once only one writes
    folded: Folded
    since: datetime | None  # the first hour to be rewritten
    standings: list[dict[str, Any]]


def catch_up(child_ids: Collection[int]) -> None:
    """Not inside a transaction: it reads without the lock, and then writes in short ones."""
    query = select(Bookmark.child_id, Bookmark.fingerprint).where(Bookmark.child_id.in_(child_ids))
    marked, fingerprints = dict(db.session.execute(query).all()), fingerprints_of(child_ids)
    behind = [child_id for child_id in child_ids if marked.get(child_id, 0) != fingerprints[child_id]]
    changes = [_change(child_id, fingerprints[child_id]) for child_id in behind]

    def save_one(tx: Transaction) -> bool:
        _save(tx, changes.pop())
        return bool(changes)

    if changes:
        write_in_batches(save_one)


def seal_standings(tx: Transaction, before: datetime) -> None:
    """So that they outlast their games."""
    tx.session.execute(update(Standing).where(Standing.hour < before, ~Standing.sealed).values(sealed=True))


def merge_standings(tx: Transaction, twin: Child, kept: Child) -> None:
    """The twin's sealed past goes in front of the other's. The rest is worked out again from the answers."""
    first = tx.session.scalar(select(func.min(Standing.hour)).filter_by(child_id=kept.id))
    sealed = update(Standing).filter_by(child_id=twin.id, sealed=True).values(child_id=kept.id)
    tx.session.connection().execute(sealed.where(Standing.hour < first) if first else sealed)


def _change(child_id: int, fingerprint: int) -> _Change:
    mark = db.session.execute(select(Bookmark.__table__).filter_by(child_id=child_id)).first()
    start = Folded(Learner.from_record(mark.learner), mark.until, mark.fingerprint) if mark else Folded()
    folded, hours = _fold(child_id, start)
    if folded.fingerprint != fingerprint:  # earlier answers have been credited, merged or forgotten
        folded, hours = _fold(child_id, start := Folded())
    query = select(Standing.hour, Standing.answers, Standing.last_at, Standing.sealed).filter_by(
        child_id=child_id
    )
    stored = db.session.execute(query.where(Standing.hour >= _hour_of(start.until))).all()
    sealed = max((row.hour for row in stored if row.sealed), default=Folded().until)
    counted = {(hour, answers, end.until) for hour, (answers, end) in hours.items()}
    differing = {(row.hour, row.answers, row.last_at) for row in stored} ^ counted
    since = min((hour for hour, *_ in differing if hour > sealed), default=None)
    standings = [_standing(child_id, hour, *hours[hour]) for hour in hours if since and hour >= since]
    return _Change(child_id, mark.fingerprint if mark else None, folded, since, standings)


def _fold(child_id: int, start: Folded) -> tuple[Folded, dict[datetime, tuple[int, Folded]]]:
    """Also each hour's count of answers and its end, from the hour that `start` is in."""
    folded, hours = start, {}
    answers = answers_after(child_id, _hour_of(start.until) - _INSTANT)
    for hour, group in groupby(answers, lambda answer: _hour_of(answer.at)):
        own = list(group)
        folded = folded.after([answer for answer in own if answer.at > start.until])
        hours[hour] = (len(own), folded)
    return folded, hours


def _standing(child_id: int, hour: datetime, answers: int, folded: Folded) -> dict[str, Any]:
    learner = folded.learner
    known = {} if learner.placing else learner.facts_known(day_of(folded.until))
    return {
        "child_id": child_id,
        "hour": hour,
        "answers": answers,
        "last_at": folded.until,
        "stage": learner.stage,
        "known": None if learner.placing else round(sum(known.values())),
        "by_family": {family.key: round(facts, 1) for family, facts in known.items() if facts},
    }


def _save(tx: Transaction, change: _Change) -> None:
    connection, child_id, folded = tx.session.connection(), change.child_id, change.folded
    marked = select(Bookmark.fingerprint).select_from(Child).outerjoin(Bookmark).where(Child.id == child_id)
    if connection.execute(marked).first() != (change.was,):
        return
    if change.since:
        connection.execute(delete(Standing).filter_by(child_id=child_id).where(Standing.hour >= change.since))
    if change.standings:
        connection.execute(insert(Standing), change.standings)
    connection.execute(delete(Bookmark).filter_by(child_id=child_id))
    mark = {"until": folded.until, "fingerprint": folded.fingerprint, "learner": folded.learner.as_record()}
    connection.execute(insert(Bookmark), {"child_id": child_id, **mark})


def _hour_of(at: datetime) -> datetime:
    return at.replace(minute=0, second=0, microsecond=0)
