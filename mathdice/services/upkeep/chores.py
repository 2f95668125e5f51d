"""What is done once on each day of use, in the background: the backup, then forgetting old games."""

import threading
import time
from datetime import date

from flask import Flask

from mathdice.services.upkeep.backups import back_up_today, today
from mathdice.services.upkeep.forgetting import forget_old_games
from mathdice.storage.checking import DamagedError
from mathdice.storage.trouble import Trouble, trouble_behind

RETRY_SECONDS = 300


class Chores:
    def __init__(self, app: Flask) -> None:
        self.backup_trouble: Trouble | None = None
        self._app = app
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._done_on: date | None = None
        self._not_before = 0.0

    def start_if_due(self) -> None:
        if self._done_on == today():
            return
        with self._lock:
            if time.monotonic() >= self._not_before and not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._work, args=[today()], daemon=True)
                self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _work(self, day: date) -> None:
        with self._app.app_context():
            try:
                self._back_up()
                forget_old_games()  # never without a backup, in case the clock is years out
                self._done_on = day
            except Exception as error:  # nobody is waiting to be told, and play must go on
                self._not_before = time.monotonic() + RETRY_SECONDS
                self._app.logger.error("The daily backup and clear-out failed: %s", str(error).split("\n")[0])

    def _back_up(self) -> None:
        try:
            back_up_today()
        except Exception as error:
            damaged = isinstance(error, DamagedError)
            self.backup_trouble = Trouble.DAMAGED if damaged else trouble_behind(error) or Trouble.DISK
            raise
        self.backup_trouble = None
