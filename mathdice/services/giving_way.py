"""Sharing one interpreter among the built-in server's threads.

Threads that run together hand it over at every call to the database, and all finish late. So the short
jobs of play take turns, and moves come first. This is only for speed: nobody waits long behind one that
is stuck, as on a locked database.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

_play, _behind_moves, _behind_pushes, _door = (threading.Lock() for _ in range(4))


def as_a_move() -> AbstractContextManager[None]:
    return _in_line(_play, seconds=1)


@contextmanager
def after_moves() -> Iterator[None]:
    """For pushes. They queue apart first, so a move waits for one of them at most."""
    with _in_line(_behind_moves, seconds=2), _in_line(_play, seconds=1):
        yield


@contextmanager
def after_pushes() -> Iterator[None]:
    """For pages that ask again every few seconds."""
    with _in_line(_behind_pushes, seconds=3), after_moves():
        yield


def at_the_door() -> AbstractContextManager[None]:
    """A class that signs in then takes one share of the processor from play, not thirty."""
    return _in_line(_door, seconds=5)


def give_way() -> None:
    """Let play go first. Call it after every small piece of a long job, and never while writing."""
    time.sleep(0)
    with after_pushes():
        pass


@contextmanager
def _in_line(line: "threading.Lock", seconds: float) -> Iterator[None]:
    my_turn = line.acquire(timeout=seconds)
    try:
        yield
    finally:
        if my_turn:
            line.release()
