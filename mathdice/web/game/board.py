"""Where the counters stand."""

from collections.abc import Sequence
from typing import NamedTuple

from mathdice.rules.game import Game
from mathdice.services.play.players import Player


class Board(NamedTuple):
    top: int
    counters: tuple[tuple[Player, int], ...]  # each with its square; 0 is Start
    going_down: tuple[int, ...]

    @property
    def crowds(self) -> list[list[Player]]:
        return [[player for player, at in self.counters if at == square] for square in range(self.top + 1)]


def board_of(game: Game, players: Sequence[Player]) -> Board:
    options, steps = game.options, game.steps
    counters = tuple((players[seat], options.square(steps[seat])) for seat in game.playing)
    turned = (seat for seat in game.playing if options.way_back and steps[seat] >= options.top)
    return Board(options.top, counters, tuple(turned))
