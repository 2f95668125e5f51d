"""What only a browser can show of the reports: paper, narrow screens and its time zone."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from mathdice.learning.made_up import made_up_child
from mathdice.learning.made_up_class import play_lesson
from mathdice.services.people.classes import add_child, ensure_owner
from mathdice.services.reports.made_up_games import game_rows, save_game
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.lessons import Lesson
from mathdice.storage.people import SchoolClass
from tests.support.apps import writing
from tests.support.browser import PHONE


@pytest.fixture(autouse=True)
def full_sheets(app):
    """Two children with the widest names, who miss enough to fill every sheet."""
    random = Random(1)
    with writing(app) as tx:
        ensure_owner(tx)
        db.session.get(SchoolClass, 1).name = "W" * 40
        children = [add_child(tx, 1, letter * 40) for letter in "WM"]
        db.session.add(Lesson(class_id=1, ends_at=now()))
        db.session.flush()
        for year in (2024, 2025):
            [game] = play_lesson([made_up_child((0.95, 0.6, 0.4))] * 2, random)
            at = now().replace(year=year, day=1)
            save_game(game, game_rows(game, children, at), 1, 1, str(year))


def test_each_sheet_is_one_page_of_a4_and_of_letter(page):
    for layout, sheets in {"parents": 2, "worksheets": 3, "certificates": 2, "board": 1}.items():
        page.goto(f"/reports/1/print/{layout}?days=all")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == sheets, (layout, paper)


def test_the_pages_fit_a_phone(new_home):
    page = new_home(PHONE)
    for path in (
        "/missed-sums",
        "/children/1",
        "/children/1/games/1",
        "/reports/1/throws",
        "/reports/1/print",
    ):
        assert page.goto(f"{path}?days=all").ok
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0], path


def test_times_are_in_the_browsers_zone_from_the_first_visit(new_home):
    page = new_home(timezone_id="Pacific/Marquesas")
    page.goto("/missed-sums")
    expect(page.locator("meta[name=minutes-from-utc]")).to_have_attribute("content", "-570")
