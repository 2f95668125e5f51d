"""How much practice simulated children get, and on which facts."""

from collections.abc import Sequence
from random import Random
from statistics import mean

from mathdice.learning.duration import USUAL_SPOTTING
from mathdice.learning.families import Family, family_of
from mathdice.learning.history import PastChance
from simulation.table import Child, flat, play_climb, play_game, practice_dice, weak_at, with_record

CLASS_SIZE = 24


def climb_additions(rng: Random, rate: float, children: int = CLASS_SIZE) -> float:
    """Per child, in ten minutes."""
    climbers = [Child(flat(rate)) for _ in range(children)]
    play_climb(rng, climbers, minutes=10)
    return mean(child.additions for child in climbers)


def weak_family_shares(
    rng: Random, family: Family, children: int, *, planted: bool = True
) -> tuple[float, float]:
    """The family's share of chances in five games with fair dice, then in three with practice dice."""
    usual = flat(USUAL_SPOTTING)
    fair: list[PastChance] = []
    practice: list[PastChance] = []
    for _ in range(children):
        child = with_record(rng, weak_at(family, usual) if planted else usual, games=5)
        before = len(child.history)
        for _ in range(3):
            play_game(rng, [child], practice_dice)
        fair += child.history[:before]
        practice += child.history[before:]
    return _share(family, fair), _share(family, practice)


def _share(family: Family, chances: Sequence[PastChance]) -> float:
    return mean(family_of(chance.ways[0]) is family for chance in chances)
