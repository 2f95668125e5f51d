"""Where the counters stand, for game/board.html."""

from collections.abc import Sequence

from mathdice.rules.game import Game
from mathdice.services.play.players import Player


def crowds(game: Game, players: Sequence[Player]) -> list[list[Player]]:
    """The players on each square, from Start to the top."""
    squares: list[list[Player]] = [[] for _ in range(game.options.top + 1)]
    for seat in game.playing:
        squares[game.options.square(game.steps[seat])].append(players[seat])
    return squares


def going_down(game: Game) -> list[int]:
    options = game.options
    return [seat for seat, step in enumerate(game.steps) if options.way_back and step >= options.top]
