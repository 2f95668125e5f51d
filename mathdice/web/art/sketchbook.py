"""The drawings, read from drawings/. Each is a piece of SVG, in which <pair> adds a mirror image.

An animal is drawn about x = 0, with its head between y = 23 and 73 and its feet at 116. The defaults below
suit that build, and one of another shape moves the anchors. A thing to wear is drawn about its anchor.
"""

import hashlib
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

FOLDER = Path(__file__).with_name("drawings")


class Animal(NamedTuple):
    head: str  # with its ears and markings; all of a fish
    fur: str
    limbs: str  # a shade off the fur, or an arm is lost against the body
    belly: str = "none"
    paws: str = ""  # their colour, if not the limbs'
    arm: str = "paw"  # these three name shared parts
    leg: str = "paw"
    mouth: str = "lips"
    behind: str = ""  # tail, wings or shell
    body: str | None = None  # in place of the shared one
    markings: str = ""
    nose: str = ""  # over the mouth and anything round the neck
    crest: str = ""  # gives way to a hat
    eyes_at: Sequence[float] = (0, 48, 12)  # x, y, and how far to each side
    mouth_at: Sequence[float] = (0, 60, 1)  # these three are x, y and scale
    hat_at: Sequence[float] = (0, 29, 1)
    neck_at: Sequence[float] = (0, 73, 1)
    arms_at: Sequence[float] = (0, 81, 13)  # these two as for the eyes
    legs_at: Sequence[float] = (0, 100, 9)
    back_at: Sequence[float] = ()  # where a cape hangs, if not from the neck
    box: str = "-64 -9 128 128"  # a wide animal needs more, to hold a thing
    face_box: str = "-39 4 78 78"
    known_by_body: bool = False  # its head alone would be a mere ball, so its "face" keeps the rest


class Thing(NamedTuple):
    drawing: str
    behind: str = ""  # the wearer
    box: str = "0 0 100 100"  # when it is shown alone


@cache
def animals() -> dict[str, Animal]:
    return {key: Animal(**fields) for key, fields in _read("animals/*.toml").items()}


@cache
def things() -> dict[str, Thing]:
    return {key: Thing(**fields) for key, fields in _read("finds/*.toml").items()}


@cache
def shared_parts() -> dict[str, Any]:
    return _read("parts.toml")


def _read(pattern: str) -> dict[str, Any]:
    files = (tomllib.loads(path.read_text("utf-8")) for path in FOLDER.glob(pattern))
    return {key: table for file in files for key, table in file.items()}


@cache
def digest() -> str:
    """Of the code too, which holds the poses and the default anchors."""
    paths = sorted(path for path in FOLDER.parent.rglob("*") if path.suffix in (".py", ".svg", ".toml"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:10]
