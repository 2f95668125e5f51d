"""How long a child's move is held up while another class's years of play are erased, merged or deleted."""

import argparse
import asyncio
import json
import re
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from benchmarks.load.school import CLASS_SIZE, add_history
from benchmarks.parts import browser
from benchmarks.parts.browser import Browser, PageError
from benchmarks.parts.choosing import choose
from benchmarks.parts.classroom import Classroom, SchoolClass, enrol, records
from benchmarks.parts.own_server import SERVE, OwnServer, settings_for
from mathdice.config import DATABASE_FILE
from mathdice.storage.checking import open_to_read

GAMES_A_YEAR = 140  # for each child: up to about 80 MB, by the length of the game that is copied
IDLE_MOVES = 100
PAUSE_SECONDS = 0.02  # between moves: short enough that no hold-up falls between two
JOB_PATIENCE_SECONDS = 1800


class Player:
    """A child alone at a table, who plays one game after another."""

    def __init__(self, device: Browser) -> None:
        self._device, self._random = device, Random(1)
        self.refused = 0

    async def move(self) -> float:
        """The seconds that one move took to be answered."""
        await asyncio.sleep(PAUSE_SECONDS)
        page = await self._device.get("/me")
        if not re.search('id="(roll|sum)"', page.text):
            page = await self._device.post(f"{page.path}/again", page.hidden_fields())
        address, fields = page.form("/move$")
        fields |= page.hidden_fields() | choose(page, self._random, may_slip=False)
        began = perf_counter()
        reply = await self._device.send(address, fields, header=page.script_header)
        self.refused += reply.status != 200
        return perf_counter() - began


async def _job(teacher: Browser, file: Path, settings: str, action: str, values: Mapping[str, str]) -> float:
    address, fields = (await teacher.get(settings)).form(action)
    began = perf_counter()
    reply = await teacher.send(address, {**fields, **values})
    if not reply.checked().location:
        raise PageError(f"{address} was turned down")
    with open_to_read(file) as database:  # the rows are removed in the background
        while database.execute("SELECT id FROM classes WHERE deleted").fetchall():
            await asyncio.sleep(0.2)
    return perf_counter() - began


async def _measure(server: OwnServer, file: Path, old: SchoolClass, other: SchoolClass) -> dict[str, Any]:
    # Children of three tables, so that each job has its own games to go through.
    erased, merged, kept = old.child_ids[0], old.child_ids[4], old.child_ids[8]
    jobs = {
        "erase": (f"/children/{erased}/settings", "/erase$", {"typed_name": "Child 1"}),
        "merge": (f"/children/{merged}/settings", "/merge$", {"into": str(kept)}),
        "delete_class": (f"/classes/{old.id}/settings", "/delete$", {"typed_name": "Made-up class 1"}),
    }
    with closing(Classroom(server, other)) as room:
        await room.begin()
        player = Player(room.devices[0])
        idle = median([await player.move() for _ in range(IDLE_MOVES)])
        figures: dict[str, Any] = {"idle_move_seconds": round(idle, 4)}
        for name, job in jobs.items():
            running = asyncio.create_task(_job(room.teacher, file, *job))
            moves = [await player.move()]
            while not running.done():
                moves.append(await player.move())
            figures[name] = {
                "seconds": round(running.result(), 2),
                "moves": len(moves),
                "slowest_move_seconds": round(max(moves), 3),
                "slowest_to_idle": round(max(moves) / idle, 1),
            }
            print(name, figures[name], flush=True)
    return figures | {"refused_moves": player.refused}


def run(folder: Path, years: float) -> dict[str, Any]:
    def give_history(classes: dict[int, list[int]]) -> None:
        first = min(classes)
        add_history({first: classes[first]}, round(years * GAMES_A_YEAR))

    with records(folder):
        old, other = enrol([CLASS_SIZE, 1], give_history)
    megabytes = round((folder / DATABASE_FILE).stat().st_size / 1e6)
    server = OwnServer(SERVE, settings_for(folder))
    try:
        server.start()
        return {
            "years": years,
            "megabytes": megabytes,
            **asyncio.run(_measure(server, folder / DATABASE_FILE, old, other)),
        }
    finally:
        server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--years", type=float, default=1)
    years = parser.parse_args().years
    browser.PATIENCE_SECONDS = JOB_PATIENCE_SECONDS  # a merge is answered only when it is done
    with TemporaryDirectory() as folder:
        figures = run(Path(folder), years)
    print(json.dumps(figures))
    raise SystemExit(bool(figures["refused_moves"]))


if __name__ == "__main__":
    main()
