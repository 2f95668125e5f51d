"""Posing and dressing an animal, and showing a find alone."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined, Template

from mathdice.services.people.finds import FINDS, Slot
from mathdice.web.art import sketchbook

_TALLEST_HAT = 33


class Pose(NamedTuple):
    """Angles are in degrees, and left and right are the viewer's."""

    eyes: str = "open"
    mouth: str = "smile"
    arms: tuple[int, int] = (52, 22)  # below the horizontal
    reach: int = 0  # raised arms must clear the head
    legs: tuple[int, int] = (0, 0)  # outwards
    tilt: int = 0  # of the head
    lean: int = 0  # of the whole
    sign: str = "none"  # in the air, so that the pose can be read when small


POSES = {
    "stand": Pose(),
    "think": Pose(eyes="up", mouth="wonder", arms=(-158, 35), tilt=-7, sign="thought"),
    "hop": Pose(mouth="laugh", arms=(12, -20), reach=2, legs=(48, 62), tilt=-4, lean=9),
    "cheer": Pose(eyes="happy", mouth="laugh", arms=(-40, -40), reach=5, legs=(14, 14), sign="sparkles"),
    "face": Pose(),
}


@lru_cache(maxsize=1024)
def draw_animal(key: str, pose: str, outfit: tuple[str, ...]) -> str:
    animal = sketchbook.animals()[key]
    if pose == "face":  # the crop would cut the rest in half
        outfit = tuple(thing for thing in outfit if FINDS[thing].slot in (Slot.HEAD, Slot.EYES))
    worn = {FINDS[thing].slot: sketchbook.things()[thing] for thing in outfit}
    whole = pose != "face" or animal.known_by_body
    shapes = _figure().render(
        sketchbook.shared_parts(), animal=animal, pose=POSES[pose], whole=whole, worn=worn
    )
    return _svg(_face_box(animal, Slot.HEAD in worn) if pose == "face" else animal.box, shapes)


def _face_box(animal: sketchbook.Animal, in_a_hat: bool) -> str:
    left, top, size, _ = map(int, animal.face_box.split())
    _, brim, scale = animal.hat_at
    more = max(0, round(top - brim + _TALLEST_HAT * scale)) if in_a_hat else 0
    return f"{left - more // 2} {top - more} {size + more} {size + more}"


def draw_find(key: str) -> str:
    thing = sketchbook.things()[key]
    return _svg(thing.box, thing.behind + thing.drawing)


@cache
def _figure() -> Template:
    source = (sketchbook.FOLDER / "figure.svg").read_text("utf-8")
    return Environment(undefined=StrictUndefined).from_string(source)


def _svg(box: str, shapes: str) -> str:
    shapes = re.sub(r"\s*\n\s*", "", shapes)
    shapes = re.sub("<pair>(.*?)</pair>", r'\1<g transform="scale(-1 1)">\1</g>', shapes)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" '
        f'stroke-linecap="round" stroke-linejoin="round">{shapes}</svg>'
    )
