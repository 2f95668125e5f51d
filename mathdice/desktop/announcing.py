"""Announcing a .local name on the room's network, by multicast DNS."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

SWITCH = "MATHDICE_ANNOUNCE"  # "no" keeps it silent
RETRY_SECONDS = 30
_LOOK_SECONDS = 1
_SLEPT_SECONDS = 20  # so long between two looks means that the computer slept


class Announcement(NamedTuple):
    name: str
    address: str
    port: int


class Announcer:
    """Keeps the announcement up to date. It never raises, as the number works without it."""

    def __init__(self) -> None:
        self.name = ""  # while it is being announced
        self.failed = False
        self._open = ExitStack()
        self._tried: Announcement | None = None
        self._tried_at = self._looked_at = 0.0

    @contextmanager
    def following(self, wanted: Callable[[], Announcement | None]) -> Iterator[None]:
        """In a thread, as each announcement takes a second or two."""
        done = threading.Event()

        def keep_up() -> None:
            while os.environ.get(SWITCH) != "no" and not done.is_set():
                with suppress(Exception):  # while the database cannot be read, the last answer stands
                    self.follow(wanted(), time.time())  # the wall clock, which runs on during a sleep
                done.wait(_LOOK_SECONDS)
            self._withdraw()

        thread = threading.Thread(target=keep_up, daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join(2)  # a computer that is shutting down will not wait, and the backup is still to come

    def follow(self, wanted: Announcement | None, now: float) -> None:
        slept = abs(now - self._looked_at) > _SLEPT_SECONDS  # its sockets may not have outlived that
        self._looked_at = now
        if wanted == self._tried and not (slept or (self.failed and now - self._tried_at >= RETRY_SECONDS)):
            return
        self._withdraw()
        self._tried, self._tried_at = wanted, now
        try:
            if wanted:
                self._open.enter_context(_announced(wanted))
                self.name = wanted.name
            self.failed = False
        except Exception as error:
            if not self.failed:
                logging.getLogger(__name__).warning("Could not announce %s: %r", wanted, error)
            self.failed = True

    def _withdraw(self) -> None:
        self.name = ""
        with suppress(Exception):  # the network may have gone
            self._open.close()


@contextmanager
def _announced(what: Announcement) -> Iterator[None]:
    """On that address's network only. It raises if another computer there has the name."""
    from zeroconf import ServiceInfo, Zeroconf

    service = ServiceInfo(
        "_http._tcp.local.",
        f"{what.name.removesuffix('.local')}._http._tcp.local.",
        port=what.port,
        server=f"{what.name}.",
        parsed_addresses=[what.address],
    )
    with Zeroconf(interfaces=[what.address]) as zeroconf:
        zeroconf.register_service(service)
        yield
