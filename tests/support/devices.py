"""What the drivers of Firefox and WebKit do alike. Playwright can drive neither as Debian ships it."""

import os
from abc import ABC, abstractmethod

from tests.support.postgres import eventually

FIND = """(selector, text) => {
  if (document.readyState !== "complete" || document.querySelector("#game[aria-busy=true]")) return null;
  const found = [...document.querySelectorAll(selector)].find(
    (one) => one.checkVisibility() && (one.ariaLabel ?? one.textContent).includes(text),
  );
  if (!found) return null;
  found.scrollIntoView({ block: "nearest" });
  const box = found.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  return { x, y, text: found.ariaLabel ?? found.textContent };
}"""


class Device(ABC):
    """A page with cookies of its own."""

    @abstractmethod
    def go(self, path): ...

    @abstractmethod
    def run(self, function, *arguments):
        """What a JavaScript function returns, or None if the page was left meanwhile."""

    @abstractmethod
    def act(self, source):
        """Move the mouse or press keys, as WebDriver describes it."""

    @abstractmethod
    def pdf(self):
        """The page on A4."""

    def shows(self, selector, text=""):
        return self.run(FIND, selector, text)

    def read(self, selector, text=""):
        """Waits for such an element, on a page that has settled."""
        return eventually(lambda: self.shows(selector, text))["text"]

    def press(self, selector, text=""):
        at = eventually(lambda: self.shows(selector, text))
        move = {"type": "pointerMove", "x": at["x"], "y": at["y"], "duration": 0}
        click = [{"type": way, "button": 0} for way in ("pointerDown", "pointerUp")]
        self.act({"type": "pointer", "id": "mouse", "actions": [move, *click]})

    def enter(self, text):
        keys = [{"type": way, "value": key} for key in f"{text}\ue006" for way in ("keyDown", "keyUp")]
        self.act({"type": "key", "id": "keyboard", "actions": keys})


def at_home_in(folder):
    """An environment with no proxy, desktop or settings of whoever runs the tests."""
    return {"PATH": os.environ["PATH"], "HOME": str(folder), "LC_ALL": "C.UTF-8"}
