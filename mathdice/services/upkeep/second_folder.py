"""A daily copy in a second folder, such as a memory stick."""

import hashlib
import json
import math
import os
import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from pathlib import Path

from flask import current_app

from mathdice.services.upkeep.backups import open_file, today
from mathdice.storage.backups import KEPT, Occasion, copy_database, database_file, draft_in, put_in_place
from mathdice.storage.columns import now

_OURS = "MathDice backups"
_NOTE = "second-folder.json"  # not in the database: it belongs to this computer, whatever is restored

_choosing = threading.Lock()  # a slow copy must not bring back a folder that was given up meanwhile


class Unfit(Enum):
    NOT_WHOLE = auto()
    MISSING = auto()
    BESIDE_THE_RECORDS = auto()


class UnfitFolderError(Exception):
    def __init__(self, why: Unfit) -> None:
        self.why = why


@dataclass(frozen=True, slots=True)
class SecondFolder:
    path: Path
    copied_at: datetime


def second_folder() -> SecondFolder | None:
    with suppress(OSError, ValueError, KeyError, TypeError):
        noted = json.loads(_note().read_bytes())
        return SecondFolder(Path(noted["path"]), datetime.fromisoformat(noted["copied_at"]))
    return None


def start_copying(typed: str) -> None:
    """It is remembered only once a copy has been made there. Raises UnfitFolderError, or the disk's error."""
    # Windows' "Copy as path" adds the quotes, and its "E:" means wherever one last was on that drive.
    text = typed.strip().strip('"')
    folder = Path(os.path.expanduser(text + os.sep))  # noqa: PTH111  # pathlib raises for ~nobody
    if not (text and folder.is_absolute()):
        raise UnfitFolderError(Unfit.NOT_WHOLE)
    if not os.path.isdir(folder):  # noqa: PTH112  # pathlib raises for a name that is too long
        raise UnfitFolderError(Unfit.MISSING)
    if folder.resolve().is_relative_to(current_app.instance_path):
        raise UnfitFolderError(Unfit.BESIDE_THE_RECORDS)
    folder = folder.parent if folder.name == _OURS else folder
    (folder / _OURS).mkdir(mode=0o700, exist_ok=True)
    _copy_to(folder)
    with _choosing:
        _note_copy(folder)


def stop_copying() -> None:
    with _choosing:
        _note().unlink(missing_ok=True)


def copy_to_second_folder(most_bytes: float = math.inf) -> None:
    """The inner folder is never made here, so that another stick in the same slot gets no records."""
    if (file := database_file()) and (second := second_folder()) and file.stat().st_size <= most_bytes:
        _copy_to(second.path)
        with _choosing:
            if second_folder() == second:
                _note_copy(second.path)


def _copy_to(folder: Path) -> None:
    # Two teachers may share a folder, and neither's copies may replace the other's.
    whose = hashlib.sha256(f"copies {current_app.secret_key!r}".encode()).hexdigest()[:6]
    copy = folder / _OURS / f"mathdice-backup-{today()}-{whose}.sqlite3"
    copy_database(open_file(), copy)
    others = sorted(set(copy.parent.glob(f"mathdice-backup-????-??-??-{whose}.sqlite3")) - {copy})
    for old in others[::-1][KEPT[Occasion.DAILY] - 1 :]:
        old.unlink(missing_ok=True)


def _note_copy(folder: Path) -> None:
    with draft_in(_note().parent) as draft:
        draft.write_text(json.dumps({"path": str(folder), "copied_at": now().isoformat()}))
        put_in_place(draft, _note())


def _note() -> Path:
    return Path(current_app.instance_path, _NOTE)
