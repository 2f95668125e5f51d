"""Whole copies of an SQLite database, and the folder that keeps them."""

import errno
import filecmp
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from enum import StrEnum
from pathlib import Path

from mathdice.config import new_private_file
from mathdice.storage.checking import (
    check_file,
    open_to_read,
)
from mathdice.storage.database import db

if sys.platform == "darwin":
    import fcntl

_SPARE_BYTES = 20 * 1024 * 1024  # a backup must not take the room that play needs
_DRAFT = "unfinished-backup-"
_ABANDONED_SECONDS = 3600


class Occasion(StrEnum):
    DAILY = "daily"
    LATEST = "latest"
    MANUAL = "manual"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"
    UPLOADED = "uploaded"
    RESCUED = "rescued"  # never dropped


# Counted apart, so that no run of one kind pushes out another. Trying every other backup in turn must
# not push out the database that the first restore replaced.
KEPT = {
    Occasion.DAILY: 14,
    Occasion.LATEST: 1,
    Occasion.MANUAL: 5,
    Occasion.UPGRADE: 3,
    Occasion.RESTORE: 30,
    Occasion.UPLOADED: 3,
}


def database_file() -> Path | None:
    """None on PostgreSQL."""
    return Path(str(db.engine.url.database)) if db.engine.dialect.name == "sqlite" else None


def backup_folder(database: Path) -> Path:
    return database.parent / "backups"


def backups_of(database: Path, occasion: Occasion | None = None) -> list[Path]:
    """Oldest first."""
    folder, time_ = backup_folder(database), "????-??-??-??????".replace("?", "[0-9]")
    kinds = [occasion] if occasion else list(Occasion)
    return sorted(backup for kind in kinds for backup in folder.glob(f"{time_}-{kind}.sqlite3"))


def made_at(backup: Path) -> datetime:
    return datetime.strptime(backup.name[:17], "%Y-%m-%d-%H%M%S").astimezone()


def occasion_of(backup: Path) -> Occasion:
    return Occasion(backup.stem[18:])


def back_up(database: Path, occasion: Occasion) -> Path:
    backup = new_backup(database, occasion)
    earlier = backups_of(database, occasion)
    copy_database(database, backup)
    if occasion is Occasion.UPGRADE:  # each failed start makes one, and they must not push out the others
        for same in earlier:
            if filecmp.cmp(same, backup, shallow=False):
                same.unlink()
    drop_oldest(database, occasion, sparing=backup)
    return backup


def in_memory(database: Path) -> bytes:
    """A copy for when there is no room for one."""
    with open_to_read(database) as connection:
        return connection.serialize()


def copy_database(source: Path, target: Path) -> None:
    with draft_in(target.parent) as draft:
        fill_draft(draft, source)
        put_in_place(draft, target)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A private, empty file, which is removed unless it is put in place."""
    for old in folder.glob(f"{_DRAFT}*"):  # a process that is killed leaves its draft
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > _ABANDONED_SECONDS:
                old.unlink()
    draft = new_private_file(folder, _DRAFT)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def need_room(folder: Path, size: int) -> None:
    if shutil.disk_usage(folder).free < size + _SPARE_BYTES:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def fill_draft(draft: Path, source: Path) -> None:
    """Copy one moment of the database, and check the copy. It only reads, so no writer waits for it."""
    need_room(draft.parent, source.stat().st_size)
    with open_to_read(source) as connection:
        connection.execute("VACUUM INTO ?", [str(draft)])
    check_file(draft)


def put_in_place(draft: Path, target: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # or it is left in the drive's cache
            with suppress(OSError):  # not every file system can
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)
    draft.replace(target)
    with suppress(OSError):  # so that the new name outlasts a power cut; Windows cannot open a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def new_backup(database: Path, occasion: Occasion) -> Path:
    folder, at = backup_folder(database), datetime.now().astimezone()
    folder.mkdir(mode=0o700, exist_ok=True)
    while (name := folder / f"{at:%Y-%m-%d-%H%M%S}-{occasion}.sqlite3").exists():
        at += timedelta(seconds=1)
    return name


def drop_oldest(database: Path, occasion: Occasion, sparing: Path) -> None:
    # The new one need not sort last: a laptop's clock can be wrong.
    others = [backup for backup in backups_of(database, occasion) if backup != sparing]
    for backup in others[::-1][KEPT[occasion] - 1 :]:
        for file in backup.parent.glob(f"{backup.name}*"):
            file.unlink(missing_ok=True)
