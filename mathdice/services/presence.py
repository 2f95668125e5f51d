"""Which devices are still there. Pages report in, since a socket outlasts the Wi-Fi."""

import time

from flask import current_app

OFFLINE_SECONDS = 40  # a game page reports every 15
_TIDY_AT = 10_000


def seen(sign_in_id: int) -> None:
    last_seen = _last_seen()
    if len(last_seen) > _TIDY_AT:
        for gone in [known for known in list(last_seen) if not online(known)]:
            last_seen.pop(gone, None)
    last_seen[sign_in_id] = time.monotonic()


def online(sign_in_id: int) -> bool:
    at = _last_seen().get(sign_in_id)
    return at is not None and time.monotonic() - at < OFFLINE_SECONDS


def _last_seen() -> dict[int, float]:
    times: dict[int, float] = current_app.extensions.setdefault("last seen", {})
    return times
