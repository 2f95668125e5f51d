"""Which results a report reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import cast

from sqlalchemy import JSON, ColumnElement, select, type_coerce

from mathdice.learning.throws import DiceSource
from mathdice.rules.game import Phase
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.games import Seat, StoredGame
from mathdice.storage.lessons import Lesson, Sitting
from mathdice.storage.results import Chance, Credited

PICKED = tuple(source for source in DiceSource if not source.is_random)
CLAIM_LASTS = timedelta(minutes=3)  # after this the game has been left, and its misses are wanted


@dataclass(frozen=True, slots=True)
class Scope:
    """By child and not by class, because a child who moves takes their results along."""

    child_ids: tuple[int, ...]
    since: datetime | None = None
    before: datetime | None = None
    lesson_id: int | None = None
    sources: tuple[DiceSource, ...] = ()  # empty for all
    game_id: int | None = None

    def of(self, result: type[Credited]) -> list[ColumnElement[bool]]:
        return [result.child_id.in_(self.child_ids), *self.filters(result)]

    def filters(self, result: type[Credited]) -> list[ColumnElement[bool]]:
        where: list[ColumnElement[bool]] = []
        if self.since:
            where.append(result.at >= self.since)
        if self.before:
            where.append(result.at < self.before)
        if self.lesson_id:
            where.append(result.lesson_id == self.lesson_id)
        if self.sources:
            where.append(result.dice_source.in_(self.sources))
        if self.game_id:
            where.append(result.game_id == self.game_id)
        return where


def credited(result: type[Credited]) -> ColumnElement[int]:
    """The child's id. It is never NULL within a scope, as what is set aside is in none."""
    return cast(ColumnElement[int], result.child_id)


def held_back(scope: Scope) -> Sequence[int]:
    """The chances on throws with a claim in progress. They count, but nothing may give their ways away."""
    names = select(Sitting.name_id).where(Sitting.child_id.in_(scope.child_ids))
    seats = select(Seat.game_id).where(Seat.child_id.in_(scope.child_ids) | Seat.child_id.in_(names))
    games = select(StoredGame.id, StoredGame.throws).where(
        StoredGame.id.in_(seats),
        ~StoredGame.over,
        StoredGame.played_at > now() - CLAIM_LASTS,
        type_coerce(StoredGame.state, JSON)["phase"].as_string() == Phase.CLAIM.value,
    )
    throws = dict(db.session.execute(games).all())
    if not throws:
        return []
    chances = select(Chance.id, Chance.game_id, Chance.throw).where(Chance.game_id.in_(throws))
    return [chance for chance, game, throw in db.session.execute(chances) if throw == throws[game]]


def shown(held: Sequence[int]) -> list[ColumnElement[bool]]:
    return [Chance.id.not_in(held)] if held else []


def lessons_of(class_id: int) -> dict[int, datetime]:
    """When each was opened, the latest first."""
    query = select(Lesson.id, Lesson.opened_at).filter_by(class_id=class_id).order_by(Lesson.opened_at.desc())
    return dict(db.session.execute(query).all())
