"""The one way to write to the database."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from enum import Enum, auto

from mathdice.services.news import newsroom
from mathdice.storage.database import db, on_postgres
from mathdice.storage.postgres import take_lock

# SQLite makes waiting writers sleep and retry; queueing them here is far quicker.
_writer = threading.Lock()


class Reach(Enum):
    """What a transaction must have to itself on PostgreSQL. On SQLite each has the whole database.

    Locks are taken in this order: the school, a class, its games.
    """

    SCHOOL = auto()  # runs alone but for OWN ones, so it may check and then write; it must still lock games
    CLASS = auto()  # begins with `lock_class`, and runs alongside other classes
    OWN = auto()  # takes the one lock that it needs, as a move does with `locked_game`


@contextmanager
def writing(reach: Reach = Reach.SCHOOL) -> Iterator[None]:
    # Whatever the request has read so far began a transaction that cannot safely become a writing one.
    db.session.close()
    news: dict[str, object] = {}
    room = newsroom()
    with nullcontext() if on_postgres() else _writer:
        db.session.info["news"] = news
        try:
            connection = db.session.connection(execution_options={"writing": True})
            if reach is not Reach.OWN:
                take_lock(connection, "school", shared=reach is Reach.CLASS)
            yield
            room.tell_other_processes(connection, news)
            db.session.commit()
        except BaseException:
            db.session.rollback()
            raise
        finally:
            del db.session.info["news"]
    for topic, picture in news.items():
        room.deliver(topic, picture)
