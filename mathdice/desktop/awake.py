"""Keeping the computer from dozing off, which it would as nobody touches it while tablets play."""

from contextlib import ExitStack

from wakepy import keep

AWAKE_SECONDS = 15 * 60


class Wakefulness:
    """Follows changes and not open pages, so that a forgotten tablet keeps nobody up."""

    def __init__(self) -> None:
        self._changes = 0
        self._until: float | None = None
        self._held = ExitStack()

    def follow(self, changes: int, now: float) -> None:
        """`changes` is a count that rises with play."""
        if changes != self._changes:
            if self._until is None:
                # The screen may still lock. A server with no desktop has nothing to ask, and does not sleep.
                self._held.enter_context(keep.running(on_fail="pass"))
            self._changes, self._until = changes, now + AWAKE_SECONDS
        elif self._until is not None and now >= self._until:
            self.close()

    def close(self) -> None:
        self._until = None
        self._held.close()
