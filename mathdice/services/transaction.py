"""The one way to write to the database."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from enum import Enum, auto

from sqlalchemy import exc

from mathdice.services.live.news import newsroom
from mathdice.storage.database import db, on_postgres
from mathdice.storage.postgres import POOL_SIZE, take_lock

QUEUE_SECONDS = 6

# SQLite makes waiting writers sleep and retry; queueing them here is far quicker.
_writer = threading.Lock()
# All but moves queue here first, so that a class signing in leaves room for them: on SQLite a move waits
# for one other writer at most, and on PostgreSQL it finds a free connection.
_one_at_a_time, _half_the_pool = threading.Lock(), threading.Semaphore(POOL_SIZE // 2)


class Reach(Enum):
    """What a transaction must have to itself on PostgreSQL. On SQLite each has the whole database.

    Locks are taken in this order: the school, a class, its games.
    """

    SCHOOL = auto()  # runs alongside moves only, so it may check and then write; it must still lock games
    CLASS = auto()  # begins with `lock_class`, and runs alongside other classes
    GAME = auto()  # a move, which begins with `locked_table` and waits for nothing else
    GUESSES = auto()  # the throttle's table, which nothing else touches


@contextmanager
def writing(reach: Reach = Reach.SCHOOL) -> Iterator[None]:
    # Whatever the request has read so far began a transaction that cannot safely become a writing one.
    db.session.close()
    news: dict[str, object] = {}
    room = newsroom()
    with _turn(reach):
        db.session.info["news"] = news
        try:
            connection = db.session.connection(execution_options={"writing": True})
            if reach is not Reach.GAME:
                name = "guesses" if reach is Reach.GUESSES else "school"
                take_lock(connection, name, shared=reach is Reach.CLASS)
            yield
            room.tell_other_processes(connection, news)
            db.session.commit()
        except BaseException:
            db.session.rollback()
            raise
        finally:
            del db.session.info["news"]
    room.publish(news)


@contextmanager
def _turn(reach: Reach) -> Iterator[None]:
    queues: list[threading.Lock | threading.Semaphore]
    queues = [_half_the_pool] if on_postgres() else [_one_at_a_time, _writer]
    with ExitStack() as held:
        for queue in queues[1:] if reach is Reach.GAME else queues:
            # While another program has the database locked, each writer would wait out all those before it.
            if not queue.acquire(timeout=QUEUE_SECONDS):
                raise exc.TimeoutError("No turn to write came")
            held.callback(queue.release)
        yield
