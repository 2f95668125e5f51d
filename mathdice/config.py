"""The data folder: where it is, its key and its lock."""

import errno
import logging
import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

DEFAULT_PORT = 8123  # macOS keeps Flask's usual 5000 for itself
KEY_FILE, DATABASE_FILE = "secret-key", "mathdice.sqlite3"
RUNNING_FILE = "running.json"  # where the lock's holder is serving, once it is
MOVED_FILE = "moved-to-postgres.sqlite3"

_PACKAGE = Path(__file__).parent
_IN_CHECKOUT = not (_PACKAGE / "migrations").is_dir()  # only the wheel carries a copy
MIGRATIONS = (_PACKAGE.parent if _IN_CHECKOUT else _PACKAGE) / "migrations"


@contextmanager
def holding(folder: Path, advice: str) -> Iterator[None]:
    """The system lets go of the lock however the process ends, so a crash leaves nothing to clear up."""
    open_data_dir(folder)
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(folder / "server.lock", timeout=0))
        except Timeout:
            raise AlreadyRunningError(f"MathDice is already running in {folder}. {advice}") from None
        except OSError as error:
            raise StartupError(f"Cannot lock the data folder {folder}: {error.strerror}.") from error
        (folder / RUNNING_FILE).unlink(missing_ok=True)  # after a crash
        yield


class StartupError(Exception):
    """MathDice cannot start. The message is one line that says why."""


class AlreadyRunningError(StartupError):
    """Another process holds the data folder."""


def choose_data_dir(given: str | os.PathLike[str] | None) -> Path:
    if chosen := given or os.environ.get("MATHDICE_DATA_DIR"):
        return Path(os.path.expanduser(chosen)).resolve()  # noqa: PTH111  # pathlib raises for ~nobody
    return _PACKAGE.parent / "instance" if _IN_CHECKOUT else user_data_path("MathDice", appauthor=False)


def open_data_dir(folder: Path) -> str:
    """Create the folder if need be and return its secret key, kept so that a restart signs nobody out."""
    try:
        if keep_key(folder, secrets.token_hex(32)) and (folder / DATABASE_FILE).exists():
            logging.getLogger(__name__).warning(
                "The file %s was missing or empty, so a new one was made. Everybody must sign in again, and "
                "the QR codes on printed cards no longer work; their typed codes do. If you have a copy of "
                "the old file, put it back and start again.",
                folder / KEY_FILE,
            )
        return (folder / KEY_FILE).read_text(encoding="latin-1")
    except OSError as error:
        cause = "It is a file" if isinstance(error, FileExistsError) else error.strerror
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        advice = "Delete some other files, and start again." if full else "Choose another with --data-dir."
        raise StartupError(f"Cannot write to the data folder {folder}: {cause}. {advice}") from error


def keep_key(folder: Path, key: str) -> bool:
    """Write it, unless the folder has one: then nothing is written, so a full disk can still be read."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if (file := folder / KEY_FILE).exists() and file.stat().st_size:
        return False
    draft = new_private_file(folder, "unfinished-key-")
    draft.write_bytes(key.encode("latin-1"))
    draft.replace(file)
    return True


def new_private_file(folder: Path, prefix: str) -> Path:
    """Not by `tempfile`, which on Windows tries for hours in a folder that it may not write to."""
    file = folder / f"{prefix}{secrets.token_hex(8)}"
    file.touch(mode=0o600, exist_ok=False)
    return file
