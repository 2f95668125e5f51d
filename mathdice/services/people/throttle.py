"""Slowing down guesses. Only wrong ones count, so a class that signs in together is never held up."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import TypeVar

from sqlalchemy import ColumnElement, delete, func, select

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
    with transaction() as tx:
        tx.session.execute(delete(Guess).where(~_recent()))
        _refuse_past(limits)
        guesses = [Guess(key_hash=hash_token(key)) for key in limits]
        tx.session.add_all(guesses)
    ids = [guess.id for guess in guesses]
    if found := check():
        with transaction() as tx:
            tx.session.execute(delete(Guess).where(Guess.id.in_(ids)))
    return found


def _refuse_past(limits: Mapping[str, int]) -> None:
    recent = select(func.count()).where(_recent())
    for key, limit in limits.items():
        if db.session.scalars(recent.where(Guess.key_hash == hash_token(key))).one() >= limit:
            raise TooManyGuessesError


def _recent() -> ColumnElement[bool]:
    """Either side of now, or setting the clock back a day would lock somebody out for a day."""
    window = timedelta(minutes=WINDOW_MINUTES)
    return Guess.at.between(now() - window, now() + window)
