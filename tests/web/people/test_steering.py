"""Pins, caps, focus families and head starts, for one child or many."""

from datetime import timedelta

import pytest

from mathdice.learning.ladder import FAMILIES
from mathdice.storage.columns import now
from mathdice.storage.people import Child
from tests.support.games import start, stored
from tests.support.people import new_class
from tests.support.reports import change
from tests.support.school import enrol

HALVES, TWOS = FAMILIES["halves"], FAMILIES["twos"]
UNSET = (None, None, None, None)


@pytest.fixture
def teacher(owner, app):
    owner.get("/class")
    enrol(app, ["Ada", "Ben", "Cy"])
    return owner.get("/class").follow("See and steer their stages")


def steering(app):
    return stored(app, Child.pinned_stage, Child.stage_cap, Child.focus, Child.head_start)


def test_only_the_children_ticked_and_the_settings_touched_are_changed(teacher, app):
    assert teacher.read(".standing") == ["Being placed"] * 3
    teacher.press("Steer", {"child": ["1", "2"], "limit": "pin-5", "age": "8"})
    assert "Saved for 2 children, from their next climb." in teacher.text
    teacher.press("Steer", {"child": "2", "focus": "halves"})
    assert steering(app) == [(5, None, None, 7), (5, None, HALVES, 7), UNSET]
    assert teacher.read(".standing")[0] == "Stage 5: Taking away Pinned"
    teacher.press("Steer", {"everybody": "y", "limit": "none", "focus": "none", "age": "none"})
    assert steering(app) == [UNSET] * 3


def test_a_cap_replaces_a_pin_and_a_pin_a_cap(teacher, app):
    teacher.get("/children/1/settings").press("Steer", {"limit": "pin-9"})
    assert teacher.press("Steer", {"limit": "cap-4"}).read(".standing") == ["Being placed Capped at stage 4"]
    teacher.press("Steer", {"limit": "pin-9"})
    assert steering(app) == [(9, None, None, None), UNSET, UNSET]


def test_the_next_climb_is_at_the_pinned_stage(teacher):
    teacher.press("Steer", {"child": "1", "limit": "pin-11"})
    assert "times" in start(teacher, "Ada", way="climb").press("Roll").read("button")


def test_a_focus_shows_when_it_lapses_and_then_goes(teacher, app):
    teacher.press("Steer", {"child": "1", "focus": "twos"})
    [until] = stored(app, Child.focus_until, id=1)
    day = until.astimezone()
    assert teacher.read(".set") == [f"Focus until {day:%b} {day.day}: Two times table"]
    teacher.press("Steer", {"child": "1", "limit": "cap-9"})
    assert stored(app, Child.focus_until, id=1) == [until]
    change(app, Child, focus_until=now() - timedelta(minutes=1))
    assert teacher.reload().read(".set") == ["Capped at stage 9"]


@pytest.mark.parametrize(
    ("sent", "error"),
    [
        ({"focus": "twos"}, "Tick the children to change, or the whole class."),
        ({"child": "2"}, "Choose something to change."),
        (
            {"child": "2", "focus": "twos", "limit": "pin-13"},
            "That is not one of the choices. Pick one from the list.",
        ),
    ],
)
def test_a_mistake_changes_nothing_and_keeps_what_was_chosen(teacher, app, sent, error):
    teacher.press("Steer", sent)
    assert (teacher.status, teacher.read(".error"), steering(app)) == (422, [error], [UNSET] * 3)
    again = teacher.request_for("Steer")[1]
    assert (again.get("child"), again["focus"]) == (sent.get("child"), sent.get("focus", ""))


def test_a_child_of_another_class_is_not_steered(teacher, app):
    new_class(teacher, "Robins")
    enrol(app, ["Dev"], class_id=2)
    teacher.get("/classes/1/stages").press("Steer", {"child": ["1", "4"], "limit": "pin-2"})
    assert stored(app, Child.pinned_stage) == [2, None, None, None]


def test_a_merge_fills_in_only_what_the_kept_child_lacks(teacher, app):
    teacher.press("Steer", {"child": "1", "limit": "cap-3", "focus": "halves"})
    change(app, Child, focus_until=now() - timedelta(days=1))
    teacher.press("Steer", {"child": "2", "limit": "pin-9", "focus": "twos", "age": "6"})
    teacher.get("/children/2/settings").press("Merge", {"into": "1"})
    assert steering(app) == [(None, 3, TWOS, 3), UNSET]
    assert "Two times table" in teacher.get("/children/1/settings").read(".standing")[0]
