"""Where the pictures are: under an address that changes with the drawings, so that browsers may keep them."""

from collections.abc import Iterable

from flask import Blueprint, Response, abort

from mathdice.services.people.animals import ALL_COUNTERS
from mathdice.services.people.finds import FINDS, Slot
from mathdice.web.access.audience import Audience, audience
from mathdice.web.art import sketchbook
from mathdice.web.art.figures import POSES, draw_animal, draw_find

pages = Blueprint("art", __name__)


def animal_art(animal: str, pose: str = "stand", wearing: Iterable[str] = ()) -> str:
    return _address(animal, pose, *_outfit(wearing))


def find_art(key: str) -> str:
    return _address(key)


def _address(*words: str) -> str:
    return f"/art/{sketchbook.digest()}/{'-'.join(words)}.svg"


def _outfit(keys: Iterable[str]) -> tuple[str, ...]:
    """The last thing named for each slot, in the slots' order, so that an outfit has one address."""
    worn = {FINDS[key].slot: key for key in keys if key in FINDS}
    return tuple(worn[slot] for slot in Slot if slot in worn)


@pages.get("/art/<digest>/<name>.svg")
@audience(Audience.ANYONE)
def send(digest: str, name: str) -> Response:
    match name.split("-"):
        case [key] if key in FINDS:
            picture = draw_find(key)
        case [animal, pose, *worn] if animal in ALL_COUNTERS and pose in POSES and (*worn,) == _outfit(worn):
            picture = draw_animal(animal, pose, tuple(worn))
        case _:
            abort(404)
    response = Response(picture, mimetype="image/svg+xml")
    if digest == sketchbook.digest():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response
