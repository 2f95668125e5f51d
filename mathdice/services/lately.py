"""A cache that holds what is in use, and so is as large as the school's play and no larger."""

import time
from collections.abc import Hashable
from typing import Generic, TypeVar

SPAN_SECONDS = 60

Value = TypeVar("Value")


class LatelyUsed(Generic[Value]):
    """What nobody asks for is dropped after one or two spans. Threads that race can only lose entries."""

    def __init__(self) -> None:
        self._new: dict[Hashable, Value] = {}
        self._old: dict[Hashable, Value] = {}
        self._turns_at = time.monotonic() + SPAN_SECONDS

    def get(self, key: Hashable) -> Value | None:
        found = self._new.get(key)
        if found is None and (found := self._old.pop(key, None)) is not None:
            self._new[key] = found
        return found

    def put(self, key: Hashable, value: Value) -> None:
        if (now := time.monotonic()) >= self._turns_at:
            self._old, self._new, self._turns_at = self._new, {}, now + SPAN_SECONDS
        self._new[key] = value
