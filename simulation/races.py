"""Kinds of table, and who wins at them."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from mathdice.learning.even_race import even_race_throw
from mathdice.learning.levels import SPOTTING, Level
from mathdice.rules.options import CENTENNIAL, Options
from simulation.table import Child, Picker, by_size, flat, play_game, with_record

_GAMES_PER_TABLE = 5

MakeTable = Callable[[Random], list[Child]]


def known(*rates: float) -> MakeTable:
    return lambda rng: [with_record(rng, flat(rate)) for rate in rates]


def known_levels(*levels: Level) -> MakeTable:
    return lambda rng: [with_record(rng, by_size(*SPOTTING[level])) for level in levels]


def newcomers(*children: tuple[float, Level]) -> MakeTable:
    return lambda _: [Child(flat(rate), level=level) for rate, level in children]


def first_now_spots(rate: float, make_table: MakeTable) -> MakeTable:
    def changed(rng: Random) -> list[Child]:
        first, *others = make_table(rng)
        return [replace(first, skill=flat(rate)), *others]

    return changed


def win_shares(
    rng: Random,
    make_table: MakeTable,
    games: int,
    picker: Picker = even_race_throw,
    options: Options = CENTENNIAL,
) -> list[float]:
    """Each seat's share of the wins. A shared win is split."""
    table = make_table(rng)
    wins = [0.0] * len(table)
    for played in range(1, games + 1):
        children = [replace(child, history=list(child.history)) for child in table]
        winners = play_game(rng, children, picker, options)[0].winners
        for seat in winners:
            wins[seat] += 1 / len(winners)
        if played % _GAMES_PER_TABLE == 0:  # so that no one lucky record decides
            table = make_table(rng)
    return [won / games for won in wins]
