"""What a throw can make."""

from collections import Counter
from collections.abc import Collection
from functools import cache
from itertools import combinations

from mathdice.rules.options import Options

Dice = tuple[int, ...]
Way = tuple[int, ...]

FACES = range(1, 7)


@cache
def ways(dice: Dice, number: int) -> tuple[Way, ...]:
    """Every way to make the number: fewest dice first, terms ascending."""
    picks = {pick for size in range(1, len(dice) + 1) for pick in combinations(sorted(dice), size)}
    return tuple(sorted((pick for pick in picks if sum(pick) == number), key=lambda way: (len(way), way)))


def write_way(way: Way) -> str:
    return "+".join(map(str, way))


def holds(dice: Dice, terms: Way) -> bool:
    return Counter(terms) <= Counter(dice)


def unspent_after(options: Options, dice: Dice, way: Way) -> Dice:
    if options.reuse_dice:
        return dice
    left = list(dice)
    for term in way:
        left.remove(term)
    return tuple(left)


def longest_run(
    options: Options, step: int, dice: Dice, among: Collection[int] | None = None
) -> tuple[Way, ...]:
    """The sums that take a counter furthest in one look, making only numbers `among` if given."""
    number = options.needed(step)
    if among is not None and number not in among:
        return ()
    found = ways(dice, number)
    if options.stops_at(step + 1):
        return found[:1]
    # The choice of way matters only when it spends dice.
    choices = found[:1] if options.reuse_dice else found
    runs = [
        (way, *longest_run(options, step + 1, unspent_after(options, dice, way), among)) for way in choices
    ]
    return max(runs, key=len, default=())
