"""Where a game's throws come from."""

import random

from flask import current_app

from mathdice.rules.ways import Dice


def dice_random() -> random.Random:
    source: random.Random = current_app.config["DICE_RANDOM"]
    return source


def fair_dice(count: int) -> Dice:
    return tuple(dice_random().randint(1, 6) for _ in range(count))
