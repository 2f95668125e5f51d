"""Pages are drawn from kept pictures and kept parts. None may differ from one drawn from nothing."""

import re
from random import Random

import pytest

from mathdice.rules.ways import ways, write_way
from mathdice.services import lately
from mathdice.services.lately import LatelyUsed
from mathdice.services.play.snapshots import Snapshots
from tests.support.apps import owner_link
from tests.support.client import Client
from tests.support.games import roll
from tests.support.school import join, seat, set_support

CHANGES = {
    30: lambda app: set_support(app, 2, language="ar", dice_faces="numerals"),
    35: lambda app: set_support(app, 1, hints=True, tap_dice=True),
    40: lambda app: set_support(app, 3, name="Cyrus"),
    45: lambda app: set_support(app, 4, language="fr", ten_frame=True),
}


def text_of(device, path):
    return re.sub(
        r'name="(key|csrf_token)" value="[^"]*"|data-look-again="\d*"', "", device.http.get(path).text
    )


def press_something(device, random):
    fields = {field["name"]: field["value"] for field in device.page.select("#move input")}
    deed = random.choice(["check", "slip"] * 3 + ["no_way", "hint"])
    if device.page.select("#roll"):
        fields["do"] = "roll"
    else:
        dice = tuple(int(die["data-face"]) for die in device.page.select("#dice .die:not(.spent)"))
        found = ways(dice, int(device.page.select_one("#answer b").text))
        said = {"check": write_way(found[0]) if found else "", "slip": f"{random.randint(1, 6)}+6"}.get(deed)
        fields |= {"do": "check", "sum": said} if said else {"do": "hint" if deed == "hint" else "no_way"}
    device.post(device.page.select_one("#move")["action"], fields)


@pytest.mark.parametrize("seed", [1, 2])
def test_every_live_page_is_what_it_would_be_with_nothing_kept(teacher, app, monkeypatch, seed):
    random, devices = Random(seed), [join(app, "Ada"), join(app, "Ben"), join(app, "Cy", "Dev")]
    seat(teacher, 4)
    pages = [(device, "/games/1/view") for device in devices]
    pages += [(teacher, "/lessons/1"), (teacher, "/lessons/1/projector")]
    for turn in range(50):
        if turn in CHANGES:
            CHANGES[turn](app)
        if turn in (12, 22):
            teacher.reload().press("Hints for everyone" if seed == 1 else "Hints")
        able = [device for device in devices if device.get("/games/1").page.select("#roll, #sum")]
        press_something(random.choice(able), random)
        for device, path in pages:
            kept = text_of(device, path)
            with monkeypatch.context() as patch:
                patch.setitem(app.extensions, "drawn", LatelyUsed())
                patch.setitem(app.extensions, "snapshots", Snapshots())
                assert kept == text_of(device, path), (turn, path)


def test_a_table_has_no_switch_of_its_own_while_everyone_has_hints(trio, teacher):
    assert teacher.reload().read(".table [role=switch]") == ["Hints"]
    teacher.press("Hints for everyone")
    assert (teacher.read(".table [role=switch]"), teacher.read(".table header .tag")) == ([], ["Hints"])


def test_each_browser_at_the_monitor_is_given_its_own_forms(trio, teacher, app):
    teacher.reload()
    laptop = Client(app).get(owner_link(app)).get(teacher.path)
    assert [laptop.press(button).status for button in ("Hints", "Pause everyone")] == [200, 200]


def test_a_throw_told_in_one_browsers_language_is_not_kept_for_another(teacher, app):
    shared, cy = join(app, "Ada", "Ben"), join(app, "Cy")
    app.config["DICE_RANDOM"].first_seat_starts(3)
    seat(teacher)
    set_support(app, 2, language="fr")
    shared.post(*roll(shared.reload(), 6, 6, 6).request_for("No way"))
    assert shared.page.select_one("#recap")["lang"] == "en"
    assert cy.get("/games/1", headers={"Accept-Language": "fr"}).page.select_one("#recap")["lang"] == "fr"


def test_a_page_that_is_refreshed_holds_its_live_part_and_the_warning(trio, teacher):
    whole = teacher.reload().read("#monitor, #warning")
    teacher.get(teacher.path, headers={"X-Refresh": "1"})
    assert teacher.read("#monitor, #warning") == whole != []
    assert not teacher.page.select("head, nav")


def test_only_what_is_in_use_is_kept(monkeypatch):
    clock = [0]
    monkeypatch.setattr(lately.time, "monotonic", lambda: clock[0])
    kept = LatelyUsed()
    kept.put("in play", 1)
    kept.put("finished", 2)
    for _ in range(2):
        clock[0] += lately.SPAN_SECONDS
        kept.put("another", 3)
        assert kept.get("in play") == 1
    assert kept.get("finished") is None
