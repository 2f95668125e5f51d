"""Finding the copy of MathDice that is serving a data folder."""

import json
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from mathdice.config import RUNNING_FILE, STOP_FILE, AlreadyRunningError, StartupError, holding, writing_to
from mathdice.storage.checking import revisions

PATIENCE_SECONDS = 60  # an upgrade of a school's records may come first
_NO_ANSWER = "It does not answer. Stop it, or restart the computer."


@dataclass(frozen=True, slots=True)
class Running:
    host: str
    port: int
    schema: str

    @staticmethod
    def here(host: str, port: int) -> "Running":
        return Running(host, port, revisions()[0])

    def note_in(self, folder: Path) -> None:
        with suppress(OSError):  # play can do without it
            (folder / RUNNING_FILE).write_text(json.dumps(asdict(self)))

    @staticmethod
    def forget(folder: Path) -> None:
        with suppress(OSError):
            (folder / RUNNING_FILE).unlink()

    def check_fits(self, host: str | None, port: int | None) -> None:
        """Refuse to pass it off as what was asked for, or to upgrade its database under it."""
        if self.schema != revisions()[0]:
            raise StartupError(
                "Another version of MathDice is already running. Quit it in its Settings first."
            )
        if (host and host.replace("localhost", "127.0.0.1") != self.host) or (port and port != self.port):
            raise StartupError(
                f"MathDice is already running, on {self.host} port {self.port}. Stop it to change those."
            )


def hold_or_find(folder: Path, keep: Callable[[AbstractContextManager[None]], object]) -> Running | None:
    """Hand the folder's lock to `keep`, or find who has it. Waits while that one starts or stops."""
    gives_up = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            keep(holding(folder, _NO_ANSWER))
        except AlreadyRunningError:
            with suppress(OSError, ValueError, TypeError):  # not there, or half written
                return Running(**json.loads((folder / RUNNING_FILE).read_text()))
            if time.monotonic() > gives_up:
                raise
            time.sleep(0.2)
        else:
            return None


def stop_any_copy(folder: Path) -> None:
    """One whose database is damaged may have no Settings page to quit from."""
    with writing_to(folder):
        (folder / STOP_FILE).touch()
    with holding(folder, _NO_ANSWER, PATIENCE_SECONDS):
        pass
