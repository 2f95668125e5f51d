from playwright.sync_api import expect

from tests.support.browser import button, heading, press, settle
from tests.support.scenes import look_at


def test_real_dice_go_in_by_the_keys_and_the_keyboard(new_device, owner):
    page = new_device(reduced_motion="reduce")
    look_at(page, owner.get("/").press("Play", {"players-0-player": "Ada", "real_dice": "y"}))
    settle(page)
    button(page, "5").click()
    page.keyboard.type("516")
    expect(page.get_by_role("textbox", name="Your dice")).to_have_value("5 5 1")
    press(page, "Check")
    expect(heading(page, "can you make 1?")).to_be_visible()
    expect(page.get_by_label("Dice: 5, 5, 1")).to_be_visible()
    expect(page.get_by_role("textbox", name="Your sum")).to_have_value("")
