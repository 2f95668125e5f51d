"""A paired tablet that is left alone, or has slept."""

from playwright.sync_api import expect

from tests.support.browser import button, heading
from tests.support.scenes import look_at
from tests.support.school import enrol, paired, take_a_turn


def test_it_goes_back_to_the_animals_unless_it_is_touched(new_device, owner, app):
    enrol(app, ["Ada"])
    page = new_device(reduced_motion="reduce")
    page.clock.install()
    look_at(page, take_a_turn(paired(owner), "Ada").press("Climb"))
    for _ in range(2):
        page.clock.fast_forward(60_000)
        page.keyboard.press("Shift")
    button(page, "Roll").click()
    expect(heading(page, "can you make")).to_be_visible()
    page.clock.fast_forward(91_000)
    expect(heading(page, "Who are you?")).to_be_visible()
    owner.get("/classes/1/tablets").press("Unpair 1")
    expect(page.get_by_label("Your code")).to_be_visible()
