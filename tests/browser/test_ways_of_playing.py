import pytest
from playwright.sync_api import expect

from mathdice.rules.ways import ways
from tests.support.browser import PHONE, button, heading, press, question, roll, sum_box, tap_sum
from tests.support.school import enrol


def find_one(page):
    """Play until one number has been found."""
    while True:
        if not sum_box(page).count():
            press(page, "Roll")
        elif found := ways(*question(page)):
            return tap_sum(page, *found[0])
        else:
            press(page, "No way")


def type_name(page, row, name):
    page.get_by_role("textbox", name=f"Player {row}").fill(name)


def test_practice_dice(page):
    type_name(page, 1, "Ada")
    page.get_by_role("radio", name="Practice dice").check()
    press(page, "Play")
    find_one(page)
    expect(page.get_by_text("picked, not random")).to_be_visible()
    expect(page.locator("#stairs")).to_contain_text("Ada is on 1")


def test_an_even_race(page, dice):
    type_name(page, 1, "Ada")
    type_name(page, 2, "Ben")
    expect(page.get_by_label("Level 1")).to_be_hidden()
    page.get_by_role("radio", name="Even race").check()
    page.get_by_label("Level 1").select_option("starting")
    page.get_by_label("Help 1").select_option("hints")
    dice.first_seat_starts(2)
    press(page, "Play")
    press(page, "Roll")
    expect(button(page, "Hint")).to_be_visible()
    find_one(page)
    expect(page.get_by_text("The dice are helping")).to_be_visible()


def test_a_class_climb(page, new_device, app):
    enrol(app, ["Ada", "Ben"])
    page.goto("/lesson")
    button(page, "Open a lesson").click()
    children = {name: new_device(PHONE) for name in ("Ada", "Ben")}
    for name, child in children.items():
        child.goto(page.locator(".qr").get_attribute("data-address"))
        button(child, name).click()
    page.get_by_role("radio", name="Class climb").check()
    button(page, "Seat everyone and start").click()
    page.goto(f"{page.url}/projector")
    for child in children.values():
        expect(button(child, "Roll")).to_be_visible()
    for child in children.values():
        find_one(child)
    expect(page.get_by_text("Together: 2 of 70")).to_be_visible()


@pytest.mark.parametrize("company", ["Rocket", "Grown-up"])
def test_with_the_computer_or_an_adult(page, app, dice, company):
    type_name(page, 1, "Ada")
    page.get_by_text("Add the computer or an adult").click()
    page.get_by_role("checkbox", name=company).check()
    dice.first_seat_starts(2)
    press(page, "Play")
    roll(page, app, 6, 6, 6)
    dice.load([1, 6, 6])
    press(page, "No way")
    if company == "Grown-up":
        find_one(page)
        press(page, "No way")
    expect(page.locator("#stairs")).to_contain_text(f"{company} is on 1")
    expect(heading(page, "Ada, your turn!")).to_be_visible()
