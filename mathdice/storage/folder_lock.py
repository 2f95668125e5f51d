"""One built-in server, or one restore, to a data folder."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from mathdice.config import StartupError, open_data_dir


@contextmanager
def holding(folder: Path, advice: str) -> Iterator[None]:
    """The system lets go of the lock however the process ends, so a crash leaves nothing to clear up."""
    open_data_dir(folder)
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(folder / "server.lock", timeout=0))
        except Timeout:
            raise StartupError(f"MathDice is already running in {folder}. {advice}") from None
        except OSError as error:
            raise StartupError(f"Cannot lock the data folder {folder}: {error.strerror}.") from error
        yield
