"""PostgreSQL refuses a NUL in text and a number past 32 bits, both of which SQLite takes."""

import pytest

from tests.support.client import Client
from tests.support.games import roll, start
from tests.support.school import enrol, join, open_lesson, seat


@pytest.mark.parametrize("junk", ["A\0da", str(2**31)])
def test_no_field_breaks_a_query(junk, app, owner):
    enrol(app)
    assert roll(start(owner, junk), 1, 2, 3).press("Check", {"sum": junk}).status == 200
    open_lesson(owner)
    ada = join(app, "Ada")
    seat(owner)
    child_in_lesson = owner.page.select_one(".table li a")["href"]
    child = owner.get("/classes/1").page.select_one("#children a")["href"]
    visits = [(owner, path) for path in (child_in_lesson, "/classes/1", child, "/settings")]
    for browser, path in [*visits, (ada, "/me/friend"), (Client(app), "/join"), (Client(app), "/sign-in")]:
        assert browser.get(path).status == 200, path
        for form in browser.page.select("main form[method=post]"):
            fields = {field["name"]: junk for field in form.select("[name]")}
            fields["csrf_token"] = form.select_one("[name=csrf_token]")["value"]
            if len(fields) > 1:
                assert browser.post(form.get("action") or path, fields).status < 500, form.get("action")
