"""Kill the server outright, again and again, while a class plays. See docs/backups.md."""

import argparse
import json
import re
import shutil
import sqlite3
import threading
import time
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.parts.audit import audit
from benchmarks.parts.classroom import seat_a_class
from benchmarks.parts.own_server import OwnServer
from benchmarks.parts.plain_browser import Browser, Form, Page
from mathdice.rules.ways import ways, write_way
from mathdice.storage.connecting import DATABASE_FILE
from mathdice.web.fields import key_of

MOST_MOVES = 60  # that a server answers before its death is due
KILLED_STARTING = 0.1  # the share of kills that fall while it starts
_PATIENCE = 300  # seconds; under `nice`, a busy machine may leave it very little
_DEEDS = {"roll": "roll", "check": "say", "no_way": "pass"}


@dataclass(frozen=True, slots=True)
class Move:
    game_id: int
    key: str
    seat: int
    deed: str
    text: str


class Lesson:
    """Children who play as fast as they are answered, and send a move again until it is."""

    def __init__(self) -> None:
        self.acknowledged: list[Move] = []
        self.unanswered: set[Move] = set()
        self.faults: list[str] = []
        self.playing: list[Future[None]] = []
        self.ending, self.abandoned = threading.Event(), threading.Event()

    def play(self, child: Browser, rng: Random) -> None:
        while not self.ending.wait(0.1):
            with suppress(OSError, HTTPException):
                page = self._checked(child.go("/me"))
                while (form := page.form("/move")) and _DEEDS.keys() & set(form.buttons):
                    page = self._checked(
                        child.go(self._move(child, form, form.fields | _choose(page, form, rng)))
                    )
                if page.form("/again"):
                    self._checked(child.submit(page, "/again"))

    def _move(self, child: Browser, form: Form, fields: dict[str, str]) -> str:
        game, seat = form.action.removesuffix("/move"), int(fields["seat"])
        game_id = int(game.rpartition("/")[2])
        move = Move(game_id, key_of(fields.items()), seat, _DEEDS[fields["do"]], fields["sum"])
        self.unanswered.add(move)
        while not self.abandoned.is_set():
            try:
                reply = self._checked(child.send(form.action, fields))
            except (OSError, HTTPException):
                time.sleep(0.05)
                continue
            if reply.location == game:  # a move that was turned down comes back with a note
                self.acknowledged.append(move)
            self.unanswered.remove(move)
            break
        return game

    def _checked(self, page: Page) -> Page:
        if page.status >= 400:
            self.faults.append(f"a reply had status {page.status}")
        return page


def _choose(page: Page, form: Form, rng: Random) -> dict[str, str]:
    if "roll" in form.buttons:
        return {"do": "roll", "sum": ""}
    dice = tuple(map(int, re.findall(r"Dice: ([\d, ]+)", page.html)[0].split(",")))
    found, mood = ways(dice, int(re.findall(r"can you make (\d+)", page.html)[0])), rng.random()
    if mood < 0.1:
        return {"do": "check", "sum": f"{rng.randint(1, 6)}+{rng.randint(1, 6)}"}
    return (
        {"do": "check", "sum": write_way(found[0])} if found and mood < 0.85 else {"do": "no_way", "sum": ""}
    )


def stored_moves(database: sqlite3.Connection) -> Counter[Move]:
    moves: Counter[Move] = Counter()
    for game_id, key, text in database.execute("SELECT game_id, key, record FROM actions"):
        record = json.loads(text)
        for deed in record.keys() & _DEEDS.values():
            moves[Move(game_id, key, record["seat"], deed, record.get("say", ""))] += 1
    return moves


def _inspect(server: OwnServer, lesson: Lesson, passed: set[int], tally: Counter[str]) -> None:
    """On a copy, so that the next server has to recover the files just as this one left them."""
    unanswered = lesson.unanswered.copy()
    acknowledged = Counter(lesson.acknowledged.copy())
    with TemporaryDirectory() as folder:
        for file in server.folder.glob(f"{DATABASE_FILE}*"):
            shutil.copy(file, folder)
        with closing(sqlite3.connect(Path(folder) / DATABASE_FILE)) as database:
            stored = stored_moves(database)
            lesson.faults += audit(database, passed)
    extra = stored - acknowledged
    tally["lost_moves"] = max(tally["lost_moves"], (acknowledged - stored).total())
    tally["extra_moves"] = max(tally["extra_moves"], (extra - Counter(unanswered)).total())
    tally["saved_but_unanswered"] += len(extra.keys() & unanswered)


def _kill_once(server: OwnServer, lesson: Lesson, rng: Random) -> None:
    if server.port is None and rng.random() < KILLED_STARTING:
        server.launch()
        time.sleep(rng.uniform(0, 2))
    else:
        due, give_up = len(lesson.acknowledged) + rng.randint(1, MOST_MOVES), time.monotonic() + _PATIENCE
        if server.port is None:
            server.start()
        while len(lesson.acknowledged) < due:
            for child in filter(Future.done, lesson.playing):
                child.result()  # only an exception ends a child's play
            if time.monotonic() > give_up:
                raise RuntimeError(f"Play has stopped. {lesson.faults[:3]} {server.log.read_text()}")
            time.sleep(0.01)
        time.sleep(rng.uniform(0, 0.1))
    server.kill()


def run(folder: Path, kills: int, children: int, seed: int) -> dict[str, Any]:
    rng, server, lesson = Random(seed), OwnServer(folder), Lesson()
    tally: Counter[str] = Counter()
    passed: set[int] = set()
    with ThreadPoolExecutor(children) as pool:
        try:
            _, browsers = seat_a_class(server, server.start(), children)
            lesson.playing = [pool.submit(lesson.play, browser, Random(rng.random())) for browser in browsers]
            for kill in range(1, kills + 1):
                _kill_once(server, lesson, rng)
                _inspect(server, lesson, passed, tally)
                if kill % 10 == 0:
                    print(
                        f"{kill} kills, {len(lesson.acknowledged)} moves, {len(passed)} games finished",
                        flush=True,
                    )
            lesson.ending.set()
            server.start()  # to answer the moves that are still waiting
            for child in lesson.playing:
                child.result(_PATIENCE)
        finally:
            lesson.ending.set()
            lesson.abandoned.set()
            server.kill()
    passed.clear()
    _inspect(server, lesson, passed, tally)
    return {
        "kills": kills,
        "children": children,
        "acknowledged_moves": len(lesson.acknowledged),
        "finished_games": len(passed),
        **tally,
        "faults": sorted({*lesson.faults, *server.log.read_text().splitlines()}),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--children", type=int, default=24)
    parser.add_argument("--seed", type=int, default=1)
    chosen = parser.parse_args()
    with TemporaryDirectory() as folder:
        figures = run(Path(folder), chosen.kills, chosen.children, chosen.seed)
    print(json.dumps(figures))
    raise SystemExit(bool(figures["lost_moves"] or figures["extra_moves"] or figures["faults"]))


if __name__ == "__main__":
    main()
