"""Where an installation keeps its things."""

import errno
import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path

DEFAULT_PORT = 8123  # macOS keeps Flask's usual 5000 for itself
KEY_FILE = "secret-key"

_PACKAGE = Path(__file__).parent
_IN_CHECKOUT = not (_PACKAGE / "migrations").is_dir()  # only the wheel carries a copy
MIGRATIONS = (_PACKAGE.parent if _IN_CHECKOUT else _PACKAGE) / "migrations"


class StartupError(Exception):
    """MathDice cannot start. The message is one line that says why."""


def choose_data_dir(given: str | os.PathLike[str] | None) -> Path:
    if chosen := given or os.environ.get("MATHDICE_DATA_DIR"):
        return Path(os.path.expanduser(chosen)).resolve()  # noqa: PTH111  # pathlib raises for ~nobody
    return _PACKAGE.parent / "instance" if _IN_CHECKOUT else user_data_path("MathDice", appauthor=False)


def open_data_dir(folder: Path) -> str:
    """Create the folder if need be and return its secret key, kept so that a restart signs nobody out."""
    key_file = folder / KEY_FILE
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The draft is private from the start, and shows that the folder can be written.
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft:
            draft.write(secrets.token_hex(32).encode())
        if key_file.exists() and key_file.stat().st_size:
            Path(draft.name).unlink()
        else:
            Path(draft.name).replace(key_file)
        return key_file.read_text(encoding="latin-1")
    except OSError as error:
        cause = "It is a file" if isinstance(error, FileExistsError) else error.strerror
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        advice = "Delete some other files, and start again." if full else "Choose another with --data-dir."
        raise StartupError(f"Cannot write to the data folder {folder}: {cause}. {advice}") from error
