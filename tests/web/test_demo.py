"""The demo, and "Teach next" on it."""

import re
import shutil
from datetime import timedelta

import pytest
from jinja2 import ChoiceLoader, DictLoader
from sqlalchemy import delete

from mathdice.demo import demo_class as demos
from mathdice.rules.record import read_record, replay
from mathdice.storage.columns import now
from mathdice.storage.games import StoredGame
from mathdice.storage.people import Child
from mathdice.storage.results import Chance
from tests.support.apps import environment_of, writing
from tests.support.client import words
from tests.support.commands import mathdice
from tests.support.games import stored
from tests.support.reports import accuracies, change, csv_rows, dashboard, play_known_games


@pytest.fixture(scope="module")
def demo_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    assert b"Added" in mathdice("demo", "--data-dir", folder).stdout
    return folder


@pytest.fixture
def with_demo(demo_folder, tmp_path):
    """Ask for it before `app`: the owner has yet to sign in, and the app will be on this SQLite file."""
    shutil.copytree(demo_folder, tmp_path / "data")


def test_the_owner_finds_it_and_it_agrees_with_its_export_and_records(with_demo, owner):
    assert "Bimbet" not in owner.text  # the start page is for real children
    assert "Its children and their games are made up." in dashboard(owner).text
    shown = dict(zip(owner.read(".heat-map tbody th"), accuracies(owner), strict=True))
    assert len(shown) == 24
    rows = csv_rows(owner.follow("CSV file").response.data)
    for name, accuracy in shown.items():
        own = [row["outcome"] for row in rows if (row["child"], row["look"]) == (name, "own")]
        assert f" {own.count('found')} of {len(own)} " in accuracy
    record = dashboard(owner).follow("Bimbet").page.select(".games a[href$=record]")[0]["href"]
    result = replay(*read_record(owner.get(record).response.text))
    missed = [
        row["ways"] for row in rows if row["outcome"] == "missed" and f"/games/{row['game']}/" in record
    ]
    assert result["winners"]
    assert [" or ".join(miss["ways"]) for miss in result["missed"]] == missed


def test_teach_next_names_its_weak_families_with_evidence_that_opens(with_demo, owner, app):
    button = "<button>{{ school_class.id }} {{ family }} {{ child_ids | length }}</button>"
    supplied = DictLoader({"practice/practise_this.html": button})
    app.jinja_env.loader = ChoiceLoader([supplied, app.jinja_env.loader])
    suggestions = dashboard(owner).page.select(".teach-next article")
    assert [words(one.h3).split(" 1")[0].split(" 3")[0] for one in suggestions] == [
        "Near doubles",
        "Making ten first",
    ]
    first = suggestions[0]
    concerned = re.search(
        r"Weaker than expected, with fair dice.* most of the class \((\d+) of 24\)", words(first)
    )
    assert words(first.button) == f"2 near_doubles {concerned[1]}"
    for link in first.select("a.figure"):
        found, *others = map(int, owner.get(link["href"]).read(".outcomes .outcome b"))
        assert words(link) == f"{found} of {found + sum(others)}"
    assert len(owner.follow("Older").read("tbody tr")) == 50
    assert len(owner.get(first.select(".button")[0]["href"]).read(".worksheet")) == int(concerned[1])


def test_a_weakness_seen_only_with_picked_dice_is_not_called_unusual(with_demo, owner, app):
    change(app, Chance, dice_source="practice")
    [suggestion] = dashboard(owner).read(".teach-next article")
    assert "No unusual weakness shows" in suggestion


def test_the_empty_page_offers_it_and_a_second_go_only_finishes_it(with_demo, owner, app):
    chances = len(stored(app, Chance.id))
    with writing(app) as tx:  # as if it had been interrupted
        tx.session.execute(delete(StoredGame).where(StoredGame.id > 33))
    dashboard(owner).follow("Your children").press("Try it with a made-up demo class")
    assert owner.read("h1") == ["Demo class (made up): missed sums"]
    assert (len(stored(app, Child.id)), len(stored(app, Chance.id))) == (24, chances)
    assert len(set(stored(app, StoredGame.lesson_id))) == 6


def test_it_leaves_real_children_alone(owner, app):
    before = play_known_games(owner).follow("CSV file").response.data
    assert mathdice("demo", "--data-dir", app.instance_path, env=environment_of(app)).returncode == 0
    assert dashboard(owner).follow("Your children").follow("CSV file").response.data == before


def test_an_old_demo_is_made_afresh(app, monkeypatch):
    with app.app_context():
        with monkeypatch.context() as patch:
            patch.setattr(demos, "now", lambda: now() - timedelta(days=35))
            demos.add_demo()
        assert demos.add_demo()
    assert min(stored(app, StoredGame.played_at)) > now() - timedelta(days=23)


def test_practise_this_in_the_demo_is_played_by_the_adult_and_records_nothing(owner, app):
    before = len(stored(owner.get("/missed-sums").press("Try it with a made-up demo class").app, Chance.id))
    assert owner.press("Practise this").press("Roll").press("No way").read(".players li") == ["Grown-up"]
    assert len(stored(app, Chance.id)) == before
