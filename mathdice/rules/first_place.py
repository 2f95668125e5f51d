"""The throw for first place."""

from collections.abc import Callable

from mathdice.rules.ways import Dice

Round = list[tuple[int, Dice]]


def throw_for_first_place(seats: int, throw: Callable[[], Dice]) -> tuple[int, list[Round]]:
    """The seat that starts, and each round's throws. Only those tied for the lead throw again."""
    leaders = list(range(seats))
    rounds: list[Round] = []
    while len(leaders) > 1:
        throws = [(seat, throw()) for seat in leaders]
        highest = max(sum(dice) for _, dice in throws)
        leaders = [seat for seat, dice in throws if sum(dice) == highest]
        rounds.append(throws)
    return leaders[0], rounds
