"""This compares This week and Growth after a school year of climbs with the same pages after one week."""

import argparse
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from flask.testing import FlaskClient

from mathdice.app import build_app
from mathdice.config import DATABASE_FILE
from mathdice.features.access.classes import add_children, ensure_owner
from mathdice.features.access.links import make_owner_link
from mathdice.features.demo.playing import add_days_of_climbs
from mathdice.learning.curriculum import Curriculum
from mathdice.storage.people import SchoolClass
from mathdice.storage.transaction import transaction
from mathdice.storage.upgrade import close_database

PAGES = {"week": "/classes/1/week", "growth": "/classes/1/growth"}
_ROUNDS, _RESTARTS, _MOST = 11, 3, 3


def add_school(folder: Path, children: int, days: int) -> None:
    app = build_app(folder, database_url="")
    with app.app_context():
        with transaction() as tx:
            ensure_owner(tx)
            own = tx.session.get_one(SchoolClass, 1)
            own.name, own.curriculum, own.school_year = "Owls", Curriculum.ENGLAND, 2
            add_children(tx, 1, [f"Child {n}" for n in range(children)])
        add_days_of_climbs(1, days, Random(1))
    close_database(app)


@contextmanager
def started(folder: Path) -> Iterator[FlaskClient]:
    """Start MathDice afresh, and yield the owner's browser once the day's backup is over."""
    app = build_app(folder, database_url="")
    with app.app_context(), transaction() as tx:
        link = f"/sign-in/{make_owner_link(tx)}"
    client = app.test_client()
    client.get(link)
    client.get("/settings")
    app.extensions["jobs"].wait()
    yield client
    app.extensions["jobs"].cancel()
    close_database(app)


def look(client: FlaskClient, path: str) -> float:
    """Return the seconds that it takes to fetch all of a page or a download."""
    start = perf_counter()
    with client.get(path, headers={"Accept-Encoding": "gzip"}) as response:
        assert response.status_code == 200, (path, response.status)
        for _piece in response.iter_encoded():
            pass
    return perf_counter() - start


def week_figures(week: Path, year: Path) -> dict[str, float]:
    """The two take turns, so that a busy machine slows both alike."""
    times: dict[str, list[tuple[float, float]]] = {}
    for _ in range(_RESTARTS):
        with started(week) as short, started(year) as long:
            for name, path in PAGES.items():
                for turn in range(_ROUNDS):
                    key = f"{name}_{'again' if turn else 'first'}_ratio"
                    times.setdefault(key, []).append((look(short, path), look(long, path)))
    figures = {}
    for key, pairs in times.items():
        with_week, with_year = map(median, zip(*pairs, strict=True))
        print(f"{key:20}{1000 * with_week:7.0f} ms with a week,{1000 * with_year:7.0f} ms with a year")
        figures[key] = round(with_year / with_week, 1)
    return figures


@contextmanager
def schools(description: str | None) -> Iterator[tuple[Path, Path]]:
    """Read the command's options, and yield the folders of a class after a week and after a year."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--children", type=int, default=30)
    parser.add_argument("--days", type=int, default=190, help="in the school year, each with two climbs")
    args = parser.parse_args()
    if min(args.children, args.days) < 1:
        parser.error("--children and --days must be at least 1")
    with TemporaryDirectory() as folder:
        add_school(week := Path(folder, "week"), args.children, min(args.days, 5))
        add_school(year := Path(folder, "year"), args.children, args.days)
        print(f"The year's database takes {(year / DATABASE_FILE).stat().st_size / 1e6:.1f} MB.")
        yield week, year


def main() -> None:
    with schools(__doc__) as folders:
        figures = week_figures(*folders)
    print(json.dumps(figures))
    if max(figures.values()) > _MOST:
        raise SystemExit("This week or Growth costs too much with a year of play.")


if __name__ == "__main__":
    main()
