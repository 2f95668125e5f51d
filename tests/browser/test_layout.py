"""Playing needs no scrolling, and nothing that a child needs is small or covered."""

import pytest

from tests.support.browser import LAPTOP, PHONE, TABLET
from tests.support.scenes import EIGHT, game_scenes, look_at

# A laptop at 200% and at 400%. There the page may scroll, but only up and down.
ZOOMED = ((683, 325), (320, 256))
# With a voice on the device, the bar has one more button.
VOICE = 'speechSynthesis.getVoices = () => [{ lang: "en", localService: true }]'
FAULTS = """(zoomed) => {
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const name = (one) => one.id || one.getAttribute("class") || one.tagName;
  for (const box of all("html, .bar, .players, .board, .desk, .panel, .praise, .waiting, .sky")) {
    if (box.scrollWidth > box.clientWidth + 1) faults.push(`too wide: ${name(box)}`);
    const mayScroll = zoomed && box.matches("html, .recap, .praise");
    const shadow = box.matches(".desk, .waiting") ? 4 : 1;
    if (box.scrollHeight > box.clientHeight + shadow && !mayScroll) faults.push(`too tall: ${name(box)}`);
  }
  for (const control of all("#game :is(a, button, summary, #sum):not(.unseen)")) {
    if (Math.min(control.offsetWidth, control.offsetHeight) < 48) faults.push(`small: ${name(control)}`);
  }
  // Notes in the sky let presses through, so they would not be found by a point.
  const notes = all(".sky :is(.badge, .ten-frame)").map((note) => note.getBoundingClientRect());
  for (const piece of zoomed ? [] : all(".counter, .needed > b, .sky .key, .bubble")) {
    piece.focus();
    const box = piece.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const underNote = notes.some((at) => at.left < x && x < at.right && at.top < y && y < at.bottom);
    if (underNote || !piece.contains(document.elementFromPoint(x, y))) faults.push(`covered: ${name(piece)}`);
  }
  return faults;
}"""


def faults(page, sizes):
    for size in sizes:
        page.set_viewport_size({"width": size[0], "height": size[1]})
        yield from (f"{size} {fault}" for fault in page.evaluate(FAULTS, size in ZOOMED))


@pytest.mark.parametrize(("names", "zoomed"), [(EIGHT[:1], ()), (EIGHT, ZOOMED)], ids=["one", "eight"])
def test_every_state_fits(new_device, owner, names, zoomed, monkeypatch):
    page = new_device(reduced_motion="reduce")
    page.add_init_script(VOICE)
    found = []
    for scene, client in game_scenes(owner, names, monkeypatch):
        look_at(page, client)
        found += [f"{scene}: {fault}" for fault in faults(page, (TABLET, LAPTOP, PHONE, *zoomed))]
    assert not found, "\n".join(found)
