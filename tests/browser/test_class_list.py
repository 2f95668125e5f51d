from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import PHONE, button, heading, settle, start
from tests.support.people import PIN


def test_a_doubted_file_is_put_right_from_the_keyboard_on_a_phone(new_home):
    page = new_home(PHONE)
    page.get_by_role("link", name="Children").click()
    data = b"1a;Lind;Ada;04.02.2019\n1a;Okoro;Ben;17.06.2019\n1a;Mrs Hale;Rowan;01.01.1980"
    page.get_by_label("Or upload a list").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": data}
    )
    button(page, "Preview the file").press("Enter")
    expect(page.get_by_text("No heading row was recognised")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
    assert Axe().run(page).violations_count == 0

    button(page, "Take the names from column C").press("Enter")
    expect(page.get_by_label("Name 1")).to_have_value("Ada")
    page.get_by_label("Add Rowan").press("Space")
    page.get_by_label("Name 1").press("Enter")
    expect(page.locator("#children .name")).to_have_text(["Ada", "Ben", "Rowan"])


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
