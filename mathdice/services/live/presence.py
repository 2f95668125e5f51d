"""Which devices are still there. Pages report in, since a socket outlasts the Wi-Fi."""

import threading
import time
from collections.abc import Mapping

from flask import current_app

OFFLINE_SECONDS = 40  # a game page is heard from every 25


class Presence:
    """When each device was last seen. Processes tell each other ages, as their clocks differ."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last_seen: dict[int, float] = {}
        self._untold: set[int] = set()
        self._tidied = time.monotonic()

    def see(self, sign_in_id: int) -> None:
        with self._lock:
            self._note(sign_in_id, 0)
            self._untold.add(sign_in_id)

    def online(self, sign_in_id: int) -> bool:
        at = self._last_seen.get(sign_in_id)
        return at is not None and time.monotonic() - at < OFFLINE_SECONDS

    def take_untold(self) -> dict[int, int]:
        with self._lock:
            untold, self._untold = self._untold, set()
            return {device: int(time.monotonic() - self._last_seen[device]) for device in untold}

    def tell_all_again(self) -> None:
        with self._lock:
            self._untold = set(self._last_seen)

    def hear(self, ages: Mapping[int, int]) -> None:
        with self._lock:
            for sign_in_id, age in ages.items():
                self._note(sign_in_id, age)

    def _note(self, sign_in_id: int, age: int) -> None:
        now = time.monotonic()
        if now - self._tidied > OFFLINE_SECONDS:
            self._last_seen = {device: at for device, at in self._last_seen.items() if self.online(device)}
            self._untold &= self._last_seen.keys()
            self._tidied = now
        self._last_seen[sign_in_id] = max(now - age, self._last_seen.get(sign_in_id, now - age))


def presence() -> Presence:
    found: Presence = current_app.extensions["presence"]
    return found
