"""Each child's learner model, worked out from their stored answers and cached."""

import threading
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, NamedTuple, TypeAlias

from cachetools import LRUCache
from flask import current_app
from sqlalchemy import Boolean, Row, bindparam, false, func, literal, select, type_coerce, union_all

from mathdice.learning.learner import Learner, Try
from mathdice.learning.throws import DiceSource
from mathdice.rules.measures import Outcome
from mathdice.rules.ways import read_way
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.results import Chance, TopAnswer

Answers: TypeAlias = "Sequence[Row[*tuple[Any, ...]]]"

_FINGERPRINTS = union_all(
    *(
        select(kind.child_id, func.count(), func.sum(kind.id))
        .where(kind.child_id.in_(bindparam("ids", expanding=True)))
        .group_by(kind.child_id)
        for kind in (Chance, TopAnswer)
    )
)
_ANSWERS = union_all(
    *(
        select(
            kind.at,
            kind.id,
            kind.fact,
            type_coerce(right, Boolean),
            literal(kind is TopAnswer),
            claim,
            kind.dice_source,
            hinted,
        ).where(kind.child_id == bindparam("id"), kind.at > bindparam("after"))
        for kind, right, claim, hinted in (
            (Chance, Chance.outcome == Outcome.FOUND, Chance.claim, Chance.hinted),
            (TopAnswer, TopAnswer.right, false(), false()),
        )
    )
).order_by("at", "id")


class Folded(NamedTuple):
    """A child's answers up to some time."""

    learner: Learner = Learner()
    until: datetime = datetime.fromisoformat("1970-01-01T00:00Z")
    # The count of its answers plus the sum of their ids. If that no longer adds up, some have been credited
    # to another child, merged or forgotten, and it is worked out afresh. So nobody has to clear the cache.
    fingerprint: int = 0

    def after(self, answers: Answers) -> "Folded":
        if not answers:
            return self
        tries = (
            Try(read_way(fact), bool(right), day_of(at), bool(top), DiceSource(dice).on_ladder, bool(hinted))
            for at, _, fact, right, top, claim, dice, hinted in answers
            if not claim
        )
        fingerprint = self.fingerprint + sum(1 + answer.id for answer in answers)
        return Folded(self.learner.after(tries), answers[-1].at, fingerprint)


class Learners:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._cache: LRUCache[int, Folded] = LRUCache(maxsize=2048)

    def of(self, child_id: int, fingerprint: int) -> Learner:
        with self._lock:
            cached = self._cache.get(child_id)
        if cached is None or (cached := _caught_up(child_id, cached)).fingerprint != fingerprint:
            cached = _caught_up(child_id, Folded())
        with self._lock:
            self._cache[child_id] = cached
        return cached.learner


def answers_after(child_id: int, after: datetime) -> Answers:
    return db.session.connection().execute(_ANSWERS, {"id": child_id, "after": after}).all()


def fingerprints_of(child_ids: Collection[int]) -> Counter[int | None]:
    fingerprints: Counter[int | None] = Counter()
    for child_id, count, ids in db.session.connection().execute(_FINGERPRINTS, {"ids": list(child_ids)}):
        fingerprints[child_id] += count + int(ids)
    return fingerprints


def learners_of(child_ids: Collection[int]) -> dict[int, Learner]:
    fingerprints = fingerprints_of(child_ids)
    learners: Learners = current_app.extensions["learners"]
    return {child_id: learners.of(child_id, fingerprints[child_id]) for child_id in child_ids}


def learner_of(child_id: int) -> Learner:
    return learners_of([child_id])[child_id]


def day_of(at: datetime) -> float:
    """As the learner model counts time."""
    return at.timestamp() / 86_400


def today() -> float:
    return day_of(now())


def _caught_up(child_id: int, folded: Folded) -> Folded:
    return folded.after(answers_after(child_id, folded.until))
