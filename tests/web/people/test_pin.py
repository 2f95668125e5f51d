from datetime import timedelta

import pytest

from mathdice.services.people.classes import add_class, ensure_owner
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.games import StoredGame
from mathdice.storage.lessons import Lesson
from mathdice.storage.people import Adult, SchoolClass
from tests.support.apps import writing
from tests.support.games import start, stored
from tests.support.people import PIN, invited, set_password, set_pin, sign_in

GATE = ["For adults"]


def answer(client, text):
    return client.press("Go on", {"gate_answer": text})


def had_lesson(client, made_up=False):
    with writing(client.app) as tx:
        school_class = add_class(tx, ensure_owner(tx), SchoolClass(made_up=made_up))
        db.session.add(Lesson(class_id=school_class.id, ends_at=now() - timedelta(days=1)))
    return client


@pytest.mark.parametrize(
    ("pin", "again"), [("123", "123"), ("12ab", "12ab"), ("²³²³", "²³²³"), ("4826", "4827")]
)
def test_a_bad_pin_is_refused_and_not_written_back(app, owner, pin, again):
    owner.get("/settings").press("Set the PIN", {"pin": pin, "pin_again": again})
    assert owner.status == 422
    assert not any(box.get("value") for box in owner.page.select("[type=password]"))
    assert stored(app, Adult.pin_hash) == [None]


def test_the_pin_replaces_the_light_gate_and_guards_the_start_page(app, owner):
    start(set_pin(owner), "Ada")
    assert stored(app, Adult.pin_hash)[0].startswith("scrypt:")
    assert not owner.page.select("[data-hold]")
    assert answer(owner.press("Adult hints"), "102").status == 403
    assert stored(app, StoredGame.hints) == [False]
    answer(owner, PIN)
    assert stored(app, StoredGame.hints) == [True]
    assert owner.get("/").read("h1") == GATE
    assert "Ada" not in owner.response.text
    assert answer(owner, "٤٨٢٦").read("h1") == ["Who is playing?"]


def test_a_game_left_open_in_another_tab_still_checks_the_pin(app, owner):
    game = start(set_pin(owner), "Ada").another_tab()
    answer(owner.get("/settings"), PIN)
    assert game.press("Go on", {"gate_answer": "0000", "on": "y"}).status == 403


def test_guessing_locks_one_browser_and_the_password_is_a_way_out(owner):
    start(set_pin(set_password(owner, "Kim")), "Ada").get("/settings")
    assert [answer(owner, f"000{digit}").status for digit in range(5)] == [403] * 5
    assert answer(owner, PIN).status == 429
    assert owner.follow("Forgot your PIN?").path == "/sign-in"
    set_pin(sign_in(owner, "Kim"), "1357")
    assert answer(owner.get("/games/1").get("/settings"), "1357").read("h1") == ["Settings"]


def test_a_parent_can_go_back_to_the_light_gate(owner):
    start(set_pin(owner).press("Remove the PIN"), "Ada")
    assert owner.get("/settings").pass_gate().read("h1") == ["Settings"]


@pytest.mark.parametrize(
    "become", [lambda owner: set_password(owner, "Kim"), lambda owner: invited(owner, "Lee"), had_lesson]
)
def test_a_teacher_sets_a_pin_on_the_way_to_the_game(owner, become):
    teacher = become(owner).get("/").press("Play", {"players-0-player": "Ada"})
    assert teacher.read("h1") == ["Set a PIN first"]
    assert teacher.press("Set the PIN", {"pin": PIN, "pin_again": PIN}).path == "/games/1"
    assert teacher.get("/class").read("h1") == GATE


def test_a_parent_is_never_asked_even_with_the_demo_class(owner):
    assert start(had_lesson(owner, made_up=True), "Ada").read("h1") == ["Ada, your turn!"]


def test_children_who_have_the_screen_are_not_asked_to_choose_the_pin(owner):
    assert had_lesson(start(owner, "Ada")).reload().read("h1") == ["Ada, your turn!"]
    assert owner.get("/settings/pin").read("h1") == GATE
