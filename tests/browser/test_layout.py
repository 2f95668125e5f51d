"""Playing needs no scrolling, and nothing that a child needs is small or covered."""

import pytest

from tests.support.browser import LAPTOP, PHONE, TABLET, press, roll, settle, start, tap_sum

EIGHT = ["W" * 40, "Ben", "Cy", "Dev", "Eve", "Fay", "Gus", "Hal"]
FAULTS = """() => {
  const faults = [];
  for (const box of [document.documentElement, ...document.querySelectorAll(".panel, .praise")]) {
    if (box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1) {
      faults.push(`scrolls: ${box.className}`);
    }
  }
  for (const control of document.querySelectorAll("#game :is(button, summary, #sum)")) {
    const { width, height } = control.getBoundingClientRect();
    if (control.checkVisibility() && Math.min(width, height) < 47.9) faults.push(`small: ${control.id}`);
  }
  for (const counter of document.querySelectorAll(".counter")) {
    const { x, y, width, height } = counter.getBoundingClientRect();
    const seen = document.elementFromPoint(x + width / 2, y + height / 2);
    if (!counter.contains(seen)) faults.push(`covered: counter ${counter.dataset.seat}`);
  }
  return faults;
}"""


def faults(page):
    found = []
    for width, height in (PHONE, TABLET, LAPTOP, (1920, 1080)):
        page.set_viewport_size({"width": width, "height": height})
        found += [f"{width}×{height} {fault}" for fault in page.evaluate(FAULTS)]
    return found


@pytest.mark.parametrize("names", [EIGHT[:1], EIGHT])
def test_every_state_fits(new_home, app, names):
    page = new_home(reduced_motion="reduce")
    start(page, app, *names, steps=[12] * len(names))
    assert faults(page) == []
    roll(page, app, 6, 5, 4)
    page.keyboard.type("?\n")
    settle(page)
    assert faults(page) == []
    press(page, "No way")
    assert faults(page) == []
    start(page, app, *names, steps=[0] * len(names), missed="award")
    roll(page, app, 1, 2, 4)
    press(page, "No way")
    assert faults(page) == []
    start(page, app, *names, steps=[22] * len(names))
    roll(page, app, 6, 5, 1)
    tap_sum(page, 1)
    assert faults(page) == []
