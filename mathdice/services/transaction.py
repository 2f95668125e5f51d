"""The one way to write to the database."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from mathdice.storage.database import db

# SQLite makes waiting writers sleep and retry; queueing them here is far quicker.
_writer = threading.Lock()


@contextmanager
def writing() -> Iterator[None]:
    # Whatever the request has read so far began a transaction that cannot safely become a writing one.
    db.session.close()
    with _writer:
        db.session.connection(execution_options={"writing": True})
        try:
            yield
            db.session.commit()
        except BaseException:
            db.session.rollback()
            raise
