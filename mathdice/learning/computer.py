"""Computer players, who overlook numbers as children do."""

from random import Random

from mathdice.learning.levels import SPOTTING, Level
from mathdice.rules.actions import Pass, Say
from mathdice.rules.game import Game
from mathdice.rules.ways import ways, write_way


def computer_action(rng: Random, game: Game, seat: int, level: Level) -> Say | Pass:
    """The next action in the seat's open look. A computer never types a wrong sum."""
    look = game.look(seat)
    if look is None:
        raise ValueError(f"seat {seat} has no open look")
    found = ways(look.unspent, game.needs(seat))
    if found and rng.random() < SPOTTING[level][len(found[0]) - 1]:
        return Say(seat, write_way(found[0]))
    return Pass(seat)
