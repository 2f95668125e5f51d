"""The counters. Every emoji is from Unicode 9 (2016) or earlier, so old tablets can draw it."""

from collections.abc import Sequence

from mathdice.learning.computer import Level

ANIMALS = {
    "fox": "🦊",
    "turtle": "🐢",
    "panda": "🐼",
    "frog": "🐸",
    "octopus": "🐙",
    "lion": "🦁",
    "whale": "🐳",
    "rabbit": "🐰",
    "cat": "🐱",
    "dog": "🐶",
    "unicorn": "🦄",
    "penguin": "🐧",
    "owl": "🦉",
    "bee": "🐝",
    "koala": "🐨",
    "tiger": "🐯",
    "butterfly": "🦋",
    "elephant": "🐘",
    "fish": "🐠",
    "bear": "🐻",
    "chick": "🐥",
    "crab": "🦀",
    "horse": "🐴",
    "dolphin": "🐬",
    "mouse": "🐭",
    "ladybird": "🐞",
    "duck": "🦆",
    "dragon": "🐲",
    "sheep": "🐑",
    "crocodile": "🐊",
    "deer": "🦌",
    "shark": "🦈",
    "wolf": "🐺",
    "snail": "🐌",
    "hamster": "🐹",
    "bat": "🦇",
    "rooster": "🐓",
    "caterpillar": "🐛",
    "rhino": "🦏",
    "squirrel": "🐿️",
    "eagle": "🦅",
    "pufferfish": "🐡",
    "leopard": "🐆",
    "camel": "🐫",
}

ADULTS_COUNTER = "hat"
COMPUTERS_COUNTERS = {Level.STARTING: "robot", Level.GROWING: "alien", Level.CONFIDENT: "rocket"}
ALL_COUNTERS = ANIMALS | {"hat": "🎩", "robot": "🤖", "alien": "👾", "rocket": "🚀"}


def free_animal(taken: Sequence[str], wish: str = "") -> str:
    """The wished-for animal if nobody has it, or else the first of the least used."""
    return wish if wish and wish not in taken else min(ANIMALS, key=taken.count)
