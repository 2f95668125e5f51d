"""Forgetting games, with their results, once they have not been played for as long as the owner chose."""

import time
from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete, select

from mathdice.services.live.news import announce, game_topic
from mathdice.services.transaction import writing
from mathdice.services.upkeep.settings import recall, remember
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.games import StoredGame
from mathdice.storage.lessons import Lesson

MONTHS = (3, 6, 12, 24, 36)
_MONTH = timedelta(days=365.25 / 12)
_BREATH_SECONDS = 0.02


def months_kept() -> int:
    """0 for ever."""
    return int(recall("months_kept") or 0)


def keep_for(months: int) -> None:
    remember(months_kept=str(months))


def old_games() -> Sequence[int]:
    limit = _limit()
    return (
        db.session.scalars(select(StoredGame.id).where(StoredGame.played_at < limit)).all() if limit else ()
    )


def forget_old_games() -> None:
    """A game to a transaction, so that moves get in between."""
    if (limit := _limit()) is None:
        return
    old = StoredGame.played_at < limit
    for game_id in old_games():
        with writing():
            db.session.execute(delete(StoredGame).where(old, StoredGame.id == game_id))
            announce(game_topic(game_id))
        time.sleep(_BREATH_SECONDS)
    with writing():
        has_games = select(StoredGame.id).where(StoredGame.lesson_id == Lesson.id).exists()
        db.session.execute(delete(Lesson).where(Lesson.ends_at < limit, ~has_games))


def _limit() -> datetime | None:
    months = months_kept()
    return now() - months * _MONTH if months else None
