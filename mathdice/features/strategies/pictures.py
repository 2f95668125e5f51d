"""A picture is a list of marks, measured in counters. templates/strategies/models.html draws them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from flask_babel import get_domain, gettext
from markupsafe import Markup

from mathdice.learning.strategies import Name, Strategy
from mathdice.rules.operations import Operation
from mathdice.rules.ways import FACES, Way
from mathdice.web.templating import new_environment

Point = tuple[float, float]

SHAPES = ("circle", "square", "triangle")  # for the first, second and third part
# A die's dots on a grid of nine, in the order of its two parts.
_PIPS = {1: "4", 2: "62", 3: "642", 4: "0628", 5: "02684", 6: "036258"}
_IN_FRAMES = (Operation.ADD, Operation.SUBTRACT)


class Mark(NamedTuple):
    kind: str
    x: float
    y: float
    width: float = 1
    height: float = 1
    text: str | int = ""
    to: Point | None = None  # where a move takes it

    @property
    def moved(self) -> "Mark":
        return self._replace(x=self.to[0], y=self.to[1], to=None) if self.to else self


def around(marks: Iterable[Mark], kind: str = "ring", margin: float = 0.08, least: float = 0) -> Mark:
    """Returns the box that holds the marks, grown from its middle to be at `least` so wide and high."""
    corners = [(mark.x + far * mark.width, mark.y + far * mark.height) for mark in marks for far in (0, 1)]
    xs, ys = zip(*corners, strict=True)
    width, height = (max(max(edges) - min(edges) + 2 * margin, least) for edges in (xs, ys))
    return Mark(kind, (min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - height) / 2, width, height)


def view_of(marks: Iterable[Mark]) -> Mark:
    """A few counters are given room, so that they are no bigger than in a ten-frame."""
    box = around(marks, margin=0.2)
    spare = max(0, 5.4 - box.width)
    return box._replace(x=box.x - spare / 2, width=box.width + spare)


def bracket(marks: Iterable[Mark], number: int) -> Mark:
    box = around(marks, margin=0)
    kind, digit = ("bracket large", 0.8) if box.width > 9.5 or box.height > 7 else ("bracket", 0.5)
    return Mark(kind, box.x + box.width + 0.15, box.y, 0.5 + digit * len(str(number)), box.height, number)


def cell(place: int) -> Point:
    """Ten-frames fill row by row, and stand one under another."""
    return place % 5, place // 5 + place // 10 * 0.3


def spot(column: int, row: int) -> Point:
    """An array has a gap after every five, so that it can be read without counting."""
    return column + column // 5 * 0.3, row + row // 5 * 0.3


def frames(room_for: int) -> list[Mark]:
    return [Mark("frame", *cell(first), 5, 2) for first in range(0, max(room_for, 1), 10)]


def counters(parts: Iterable[int], shapes: Sequence[str] = SHAPES) -> list[Mark]:
    kinds = [shape for part, shape in zip(parts, shapes, strict=False) for _ in range(part)]
    return [Mark(kind, *cell(place)) for place, kind in enumerate(kinds)]


def row_of(size: int, row: int, kind: str = "circle") -> list[Mark]:
    return [Mark(kind, *spot(column, row)) for column in range(size)]


def array(rows: int, size: int, kind: str = "circle") -> list[Mark]:
    return [mark for row in range(rows) for mark in row_of(size, row, kind)]


def plates(number: int) -> list[Mark]:
    return [Mark("plate", place % 5 * 1.5, place // 5 * 1.1, 1.3, 0.8) for place in range(number)]


def die(face: int) -> list[Mark]:
    pips = [Mark("dot", int(place) % 3, int(place) // 3) for place in _PIPS[face]]
    return [Mark("die", -0.3, -0.3, 3.6, 3.6), *pips]


def number_line(low: int, high: int, unit: float) -> list[Mark]:
    ticks = [Mark("line", number * unit + 0.5, 0.3, 0, 0.4) for number in range(low, high + 1)]
    return [Mark("line", low * unit + 0.2, 0.5, (high - low) * unit + 0.6, 0), *ticks]


def still(way: Way) -> list[Mark]:
    """Is empty for what makes no number, such as 4−9, or is too much to draw."""
    total = way.operation.result(way)
    if total is None or max(*way, total) > (30 if way.operation in _IN_FRAMES else 144):
        return []
    if len(way) == 1 and total in FACES:
        return die(total)
    if way.operation is Operation.ADD:
        return frames(total) + counters(way)
    if way.operation is Operation.SUBTRACT:
        return frames(way[0]) + counters((total, way[1]), ("circle", "taken"))
    rows, size = way if way.operation is Operation.MULTIPLY else (total, way[1])
    if max(rows, size) > 24:  # its counters would be specks
        return []
    if total == 0:
        return plates(max(way)) or [Mark("nothing", 0, 0, 2, 0.7)]
    return array(rows, size)


def scattered(number: int, seed: int) -> list[Mark]:
    """Each dot strays within a square of its own, so that none touch."""
    rng = Random(seed)
    squares = (divmod(square, 3) for square in rng.sample(range(12), number))
    dots = [Mark("circle", 1.4 * x + rng.uniform(0, 0.4), 1.4 * y + rng.uniform(0, 0.4)) for x, y in squares]
    return [Mark("tray", -0.2, -0.2, 6, 4.6), *dots]


def blank(strategy: Strategy) -> list[Mark]:
    fact = strategy.fact
    if strategy.name is Name.BRIDGE_BACK:
        numbers = [Mark("small", number * 0.6, 0.8, text=number) for number in range(0, 21, 5)]
        return [Mark("room", 0, -1.5), *number_line(0, 20, 0.6), *numbers]
    if fact.operation in _IN_FRAMES:
        return frames(max(*fact, fact.total))
    side = 12 if max(fact if fact.operation is Operation.MULTIPLY else (fact[1], fact.total)) > 10 else 10
    return array(side, side, "box")


def contents(marks: Sequence[Mark]) -> tuple[list[list[Mark]], Counter[int], list[Mark]]:
    """Finds for a screen reader what each frame holds, how many rows have each length, and what is left."""
    boxes = [mark for mark in marks if mark.kind == "frame"]
    framed = [[one for one in marks if 0 <= one.x - box.x < 5 and 0 <= one.y - box.y < 2] for box in boxes]
    laid = [] if boxes else [mark for mark in marks if mark.kind in SHAPES and not mark.to]
    rows = Counter(Counter(mark.y for mark in laid).values())
    told = set(laid).union(*framed)
    return framed, rows, [mark for mark in marks if mark not in told]


# Not the application's environment, so that `mathdice explain` needs no application.
_TEMPLATES = new_environment()
_TEMPLATES.install_gettext_callables(  # type: ignore[attr-defined]
    gettext, lambda *forms: get_domain().get_translations().ngettext(*forms), newstyle=True
)
_TEMPLATES.globals["around"] = around


def macro(template: str, name: str, *arguments: object) -> Markup:
    return Markup(getattr(_TEMPLATES.get_template(f"strategies/{template}.html").module, name)(*arguments))


def words(name: str, *arguments: object) -> str:
    return macro("words", name, *arguments).striptags()
