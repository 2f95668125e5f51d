"""Slowing down guesses. Only wrong ones count, so a class that signs in together is never held up."""

import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import timedelta
from typing import TypeVar

from flask import current_app
from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.exc import OperationalError

from mathdice.services.people.sign_in import hash_token
from mathdice.services.transaction import transaction
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.sign_ins import Guess

WINDOW_MINUTES = 5

Found = TypeVar("Found")


class TooManyGuessesError(Exception):
    """The guess was not looked at."""


def throttled(limits: Mapping[str, int], check: Callable[[], Found]) -> Found:
    """Run a check that is false for a wrong guess. Each key allows so many wrong ones in the window."""
    _refuse_past(limits)  # before queueing to write, so that refusing is cheap
    # The guess counts as wrong until it is shown right, or many sent at once would all be looked at.
    try:
        with transaction() as tx:
            tx.session.execute(delete(Guess).where(~_recent()))
            _refuse_past(limits)
            guesses = [Guess(key_hash=hash_token(key)) for key in limits]
            tx.session.add_all(guesses)
    except OperationalError:  # with a full disk, an adult's PIN must still open the way to a backup
        _unsaved().extend((time.monotonic(), key) for key in limits)
        return check()
    ids = [guess.id for guess in guesses]
    if found := check():
        with suppress(OperationalError), transaction() as tx:
            tx.session.execute(delete(Guess).where(Guess.id.in_(ids)))
    return found


def _unsaved() -> deque[tuple[float, str]]:
    guesses: deque[tuple[float, str]] = current_app.extensions.setdefault(
        "unsaved guesses", deque(maxlen=10_000)
    )
    return guesses


def _refuse_past(limits: Mapping[str, int]) -> None:
    recent = select(func.count()).where(_recent())
    unsaved = [key for at, key in list(_unsaved()) if time.monotonic() - at < 60 * WINDOW_MINUTES]
    for key, limit in limits.items():
        if (
            db.session.scalars(recent.where(Guess.key_hash == hash_token(key))).one() + unsaved.count(key)
            >= limit
        ):
            raise TooManyGuessesError


def _recent() -> ColumnElement[bool]:
    """Either side of now, or setting the clock back a day would lock somebody out for a day."""
    window = timedelta(minutes=WINDOW_MINUTES)
    return Guess.at.between(now() - window, now() + window)
