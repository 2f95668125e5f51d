"""Telling open pages that something has changed. News goes out only after its transaction commits."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from queue import Empty, SimpleQueue

from flask import current_app, has_request_context, request
from sqlalchemy import Connection

from mathdice.storage.database import db

# A server may put a list in a request's environ under this name, and publish it after replying.
HELD_NEWS = "mathdice.held_news"


def game_topic(game_id: int) -> str:
    return f"game {game_id}"


def class_topic(class_id: int) -> str:
    return f"class {class_id}"


def sign_in_topic(sign_in_id: int) -> str:
    return f"sign-in {sign_in_id}"


class PictureElsewhere:
    """A picture that another process made. The first listener here to want it fetches it for all."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._picture: object = None

    def fetch(self, find: Callable[[], object]) -> object:
        with self._lock:
            self._picture = self._picture or find()
            return self._picture


class Inbox:
    """One listener's news. Each piece is a new picture of a game, or None for "look again"."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[object] = SimpleQueue()

    def put(self, picture: object) -> None:
        self._queue.put(picture)

    def wait(self, seconds: float) -> list[object]:
        """All that has come, or nothing if the time runs out."""
        try:
            news = [self._queue.get(timeout=seconds)]
        except Empty:
            return []
        while not self._queue.empty():
            news.append(self._queue.get())
        return news


class Newsroom:
    """The listeners in this process."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._inboxes: dict[str, set[Inbox]] = defaultdict(set)
        self.closed = False

    @contextmanager
    def listening(self, topics: Iterable[str]) -> Iterator[Inbox]:
        inbox, topics = Inbox(), set(topics)
        with self._lock:
            for topic in topics:
                self._inboxes[topic].add(inbox)
        try:
            yield inbox
        finally:
            with self._lock:
                for topic in topics:
                    self._inboxes[topic].remove(inbox)
                    if not self._inboxes[topic]:
                        del self._inboxes[topic]

    def publish(self, news: Mapping[str, object]) -> None:
        if has_request_context() and HELD_NEWS in request.environ:
            request.environ[HELD_NEWS].append(news)
            return
        for topic, picture in news.items():
            self.deliver(topic, picture)

    def deliver(self, topic: str, picture: object = None) -> None:
        with self._lock:
            for inbox in self._inboxes.get(topic, ()):
                inbox.put(picture)

    def tell_other_processes(self, connection: Connection, news: Mapping[str, object]) -> None:
        """As part of the transaction that made the news. On SQLite there are none."""

    def close(self) -> None:
        """End every stream, so that the server can stop."""
        self.closed = True
        self.wake_everybody()

    def wake_everybody(self) -> None:
        with self._lock:
            topics = list(self._inboxes)
        for topic in topics:
            self.deliver(topic)


def newsroom() -> Newsroom:
    room: Newsroom = current_app.extensions["newsroom"]
    return room


def announce(topic: str, picture: object = None) -> None:
    """For use inside a writing transaction."""
    db.session.info["news"][topic] = picture


def stop_reading() -> None:
    """A listener holds no database connection while it waits."""
    db.session.close()
