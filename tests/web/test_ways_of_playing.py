import re
from collections import Counter

import pytest
from mathdice.learning.facts import attributed_way

from mathdice.learning.ladder import Family, family_of
from mathdice.rules.ways import ways
from mathdice.storage.games import Seat, StoredGame, WaitingThrow
from mathdice.storage.people import Child
from mathdice.storage.results import Chance, RightPass, read_dice
from tests.support.apps import owner_link, running_app
from tests.support.client import Client
from tests.support.games import place, roll, say, start, stored
from tests.support.school import by_card, enrol, join, open_lesson, seat, tables


def ways_now(client):
    dice = read_dice(" ".join(re.findall(r"\d", client.page.find(id="dice")["aria-label"])))
    return ways(dice, int(re.search(r"make (\d+)", client.text)[1]))


def answer(client):
    """Find the number if there is a way, and pass if there is none."""
    found = ways_now(client)
    return say(client, "+".join(map(str, found[0]))) if found else client.press("No way")


def roll_a_move(client):
    while not ways_now(client.press("Roll")):
        client.press("No way")
    return client


def play_with(client, **company):
    client.app.config["DICE_RANDOM"].first_seat_starts(2)
    return client.get("/").press("Play", {"players-0-player": "Ada", **company})


@pytest.mark.parametrize(
    ("way", "badges"),
    [
        ("fair", []),
        ("practice", ["Practice dice: picked, not random"]),
        ("even", ["The dice are helping: picked, not random"]),
        ("climb", ["Practice dice: picked, not random", "Together: 0 of 35"]),
    ],
)
def test_the_page_says_when_dice_are_picked_and_results_say_so_too(owner, app, way, badges):
    assert roll_a_move(start(owner, "Ada", way=way)).read(".badge") == badges
    answer(owner)
    assert stored(app, Chance.dice_source) == [way]


def practise(teacher, *child_ids):
    token = teacher.get("/").request_for("Play")[1]["csrf_token"]
    return teacher.post(
        "/classes/1/practise", {"csrf_token": token, "family": "doubles", "child": list(child_ids)}
    )


def test_practise_this_brings_that_family_to_those_children(owner, app):
    enrol(app)
    assert practise(owner, 2).read(".players li") == ["Ben"]
    while "Centennial!" not in owner.text:
        answer(owner.press("Roll") if owner.page.select("#roll") else owner)
    facts = [attributed_way(read_dice(dice), n) for dice, n in stored(app, Chance.unspent, Chance.number)]
    assert (
        Counter(map(family_of, facts))[Family.DOUBLES] >= 5
    )  # of 9 squares that allow one; fair dice give 1 or 2


def test_practice_for_many_waits_for_the_next_lesson_or_joins_the_open_one(owner, app):
    enrol(app)
    assert "Practice games are waiting" in practise(owner, *range(1, 7)).text
    assert len(practise(owner, *range(1, 7)).read(".unfinished li")) == 2
    open_lesson(owner)
    for name in ("Ada", "Ben", "Hal", "Ivy"):
        join(app, name)
    assert tables(seat(owner)) == [["Ada", "Ben"], ["Hal", "Ivy"]]
    assert tables(practise(owner, 1, 8)) == [["Ben"], ["Ivy"], ["Ada", "Hal"]]


def test_an_even_race_takes_a_newcomers_level_protection_and_hints(owner, app):
    values = {"players-0-level": "starting", "players-0-help": "both", "players-1-player": "Ben"}
    roll_a_move(play_with(owner, **values, **{"rules-way": "even"}))
    assert stored(app, Child.level, Child.protected, Child.hints)[0] == ("starting", True, True)
    assert owner.read("#hints button") == ["Hint"]
    assert owner.press("No way").read("h1") == ["Ben, your turn!"]
    start(owner, "Ada", "Ben")
    assert [game.options.protected for game in stored(app, StoredGame.state)] == [{0}, set()]


def test_a_protected_latecomer_is_protected(owner, app):
    enrol(app)
    owner.get("/children/2/settings").press("Save", {"protected": "y"})
    seat(open_lesson(owner), **{"rules-way": "even"})
    join(app, "Ada"), join(app, "Ben")
    assert stored(app, StoredGame.start)[0]["rules"]["protected"] == [1]


def test_in_a_climb_a_missed_throw_goes_to_a_classmate_without_a_name(owner, app):
    enrol(app, ["Ada", "Ben"])
    open_lesson(owner)
    ada, ben = join(app, "Ada"), join(app, "Ben")
    seat(owner, minutes="5", **{"rules-way": "climb"})
    missed = roll_a_move(ada.reload()).page.find(id="dice")["aria-label"]
    assert "passed it on" not in ada.press("No way").press("Roll").text
    assert ben.reload().press("Roll").page.find(id="dice")["aria-label"] == missed
    assert ben.read("#message") == ["1 is hiding here! A friend passed it on."]
    assert "Ada" not in ben.response.text
    adas_poll = f"{ada.path}/view?shown={ada.page.main['data-tag']}"
    assert answer(ben).read(".goal") == owner.follow("Projector view").read(".goal") == ["Together: 1 of 35"]
    assert ada.get(adas_poll).read(".goal") == ["Together: 1 of 35"]
    assert stored(app, Chance.child_id, Chance.claim) == [(1, False), (2, True)]
    assert stored(app, WaitingThrow.id) == []


def test_at_a_shared_screen_nobody_loses_their_climb(owner):
    answer(roll_a_move(start(owner, "Ada", "Ben", steps=[22, 7], way="climb")))
    assert owner.press("Climb again").read("#stairs li") == ["Ada is at the start.", "Ben is on 7, going up."]
    assert owner.read(".goal") == ["Together: 1 of 35"]


def test_the_goal_grows_with_latecomers(owner, app):
    enrol(app)
    open_lesson(owner), join(app, "Ada")
    assert seat(owner, **{"rules-way": "climb"}).read(".goal") == ["Together: 0 of 35"]
    join(app, "Ben")
    assert owner.reload().read(".goal") == ["Together: 0 of 70"]


def test_an_adults_squares_are_not_the_childrens_and_carry_over_by_seat(owner, app, dice):
    dice.load([1, 1, 1], [6, 6, 6], [1, 1, 1])
    values = {"players-0-player": "Ada", "adult": "y", "computers": "confident", "rules-way": "climb"}
    owner.press("Play", values | {"players-0-help": "hints"})
    place(app, 1, [3, 22, 15])
    dice.random = lambda: 0.5  # every throw holds a move
    assert answer(owner.reload().press("Roll")).press("Climb again").read(".goal") == ["Together: 0 of 35"]
    assert stored(app, StoredGame.state)[1].steps == (3, 0, 15)
    assert stored(app, Child.hints) == [False]  # that choice belongs to the even race


def test_the_computer_shows_its_sums_and_is_not_recorded(owner, app, dice):
    play_with(owner, computers="confident")
    place(app, 1, [0, 8])
    roll(owner.reload(), 6, 6, 6).press("No way")
    dice.load([1, 5, 4])
    assert owner.press("Next").read("h1") == ["Rocket is looking for 9."]
    assert owner.press("Next").read("#message") == ["Yes! 4 + 5 = 9."]
    action, fields = owner.request_for("Next")
    fields["do"] = "no_way"
    assert owner.post(action, fields).status == 403
    assert (stored(app, Chance.id), stored(app, RightPass.child_id)) == ([], [1])


def test_a_child_claims_what_the_computer_overlooks_even_after_a_restart(tmp_path):
    with running_app(tmp_path) as app:
        browser = play_with(Client(app).get(owner_link(app)), computers="starting")
        roll(browser, 6, 6, 6).press("No way")
    with running_app(tmp_path) as app:
        browser.http.application, dice = app, app.config["DICE_RANDOM"]
        dice.load([1, 6, 6])
        dice.random = lambda: 0.99
        assert browser.press("Next").press("Next").read("h1") == ["Ada, can you make 1?"]


def test_an_adult_takes_a_seat_without_being_recorded(owner, app):
    roll(play_with(owner, adult="y"), 1, 6, 6).press("No way")
    assert owner.read("h1") == ["Grown-up, can you make 1?"]
    assert "Grown-up is on 1" in say(owner, "1").text
    assert (stored(app, Chance.child_id), stored(app, Child.name)) == ([1], ["Ada"])


def test_a_child_with_a_card_can_race_the_computer(owner, app):
    enrol(app, ["Ada"])
    by_card(owner, "Ada").press("Race the computer")
    assert stored(app, Seat.kind) == ["child", "computer"]
