from playwright.sync_api import expect

from tests.support.browser import button, heading, settle, start
from tests.support.people import PIN


def test_a_teacher_pastes_a_class_and_guards_the_screen_with_a_pin(page, app):
    page.get_by_role("link", name="Children").click()
    page.get_by_label("Names").fill("Ada Lind\nAda Marsh\nBen Okoro\nRobins")
    button(page, "Preview").click()
    page.get_by_label("Add Robins").uncheck()
    page.get_by_label("Add Ben").uncheck()
    page.get_by_label("Name 3").fill("Benji")  # which ticks him again
    button(page, "Add children").click()
    expect(page.locator("#children .name")).to_have_text(["Ada L.", "Ada M.", "Benji"])

    page.get_by_role("link", name="Settings", exact=True).click()
    page.get_by_label("New PIN").fill(PIN)
    page.get_by_label("The same PIN again").fill(PIN)
    button(page, "Set the PIN").click()
    start(page, app, "Benji")

    hints = page.get_by_role("switch", name="Adult hints")
    hints.click()
    page.keyboard.type("0000\n")
    expect(page.get_by_text("That did not open it")).to_be_visible()
    settle(page)
    page.keyboard.type(f"{PIN}\n")
    expect(hints).to_be_checked()

    page.goto("/")
    page.get_by_label("Your PIN").fill(PIN)
    button(page, "Go on").click()
    expect(heading(page, "Who is playing?")).to_be_visible()
