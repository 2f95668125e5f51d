"""The one way to write to the database."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

from mathdice.services.news import newsroom
from mathdice.storage.database import db

# SQLite makes waiting writers sleep and retry; queueing them here is far quicker.
_writer = threading.Lock()
QUEUE_SECONDS = 6


@contextmanager
def writing() -> Iterator[None]:
    # Whatever the request has read so far began a transaction that cannot safely become a writing one.
    db.session.close()
    news: dict[str, object] = {}
    with _my_turn():
        db.session.info["news"] = news
        try:
            db.session.connection(execution_options={"writing": True})
            yield
            db.session.commit()
        except BaseException:
            db.session.rollback()
            raise
        finally:
            del db.session.info["news"]
    for topic, picture in news.items():
        newsroom().deliver(topic, picture)


@contextmanager
def _my_turn() -> Iterator[None]:
    # While another program has the database locked, each writer would wait out all those before it.
    if not _writer.acquire(timeout=QUEUE_SECONDS):
        raise exc.TimeoutError("No turn to write came")
    try:
        yield
    finally:
        _writer.release()
