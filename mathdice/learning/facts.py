"""The sums that the game can ask for, and the one that a chance counts under."""

from itertools import combinations_with_replacement

from mathdice.rules.options import HIGHEST_TOP
from mathdice.rules.ways import FACES, Dice, Way, ways

# Fewest dice first, terms ascending, as `ways` gives them.
FACTS: tuple[Way, ...] = tuple(
    way for size in (1, 2, 3) for way in combinations_with_replacement(FACES, size) if sum(way) <= HIGHEST_TOP
)


def attributed_way(unspent: Dice, number: int) -> Way:
    """The way with the fewest dice, whatever the child went on to do.

    Counting a find under the way that was typed would flatter that fact, since a miss has no typed way.
    """
    possible = ways(unspent, number)
    if not possible:
        raise ValueError(f"not a chance: the dice {unspent} cannot make {number}")
    return possible[0]
