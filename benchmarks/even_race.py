"""Who wins an even race, over many kinds of table; see docs/ways-of-playing.md."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from benchmarks.table import Child, Picker, by_size, flat, play_game, with_record
from mathdice.learning.even_race import even_race_throw
from mathdice.learning.levels import SPOTTING, Level
from mathdice.rules.options import CENTENNIAL, MARTINETTI, Options

GAMES = 400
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


def write_shares(shares: Sequence[float]) -> str:
    return ", ".join(f"{share:.2f}" for share in shares)


_PAIR = known(0.6, 0.95)
_TABLES: list[tuple[str, MakeTable, Options]] = [
    ("60%, 95%", _PAIR, CENTENNIAL),
    ("40%, 95%", known(0.4, 0.95), CENTENNIAL),
    ("30%, 60%", known(0.3, 0.6), CENTENNIAL),
    ("50%, 70%", known(0.5, 0.7), CENTENNIAL),
    ("80%, 95%", known(0.8, 0.95), CENTENNIAL),
    ("50%, 70%, 95%", known(0.5, 0.7, 0.95), CENTENNIAL),
    ("50%, 65%, 80%, 95%", known(0.5, 0.65, 0.8, 0.95), CENTENNIAL),
    ("children like the three levels", known_levels(*Level), CENTENNIAL),
    ("60%, 95%, Martinetti", _PAIR, MARTINETTI),
    ("60%, 95%, two dice", _PAIR, replace(CENTENNIAL, dice=2)),
    ("60%, 95%, up to 6 and back", _PAIR, replace(CENTENNIAL, top=6)),
    ("60% protected, 95%", _PAIR, replace(CENTENNIAL, protected=frozenset({0}))),
    ("60%, 95%, new, levels picked", newcomers((0.6, Level.STARTING), (0.95, Level.CONFIDENT)), CENTENNIAL),
    ("60%, 95%, new, no level picked", newcomers((0.6, Level.GROWING), (0.95, Level.GROWING)), CENTENNIAL),
    ("60% on record but now 75%, 95%", first_now_spots(0.75, _PAIR), CENTENNIAL),
    ("60% on record but now 45%, 95%", first_now_spots(0.45, _PAIR), CENTENNIAL),
]


def main() -> None:
    print(f"Each seat's share of the wins in {GAMES} games")
    for name, make_table, options in _TABLES:
        shares = win_shares(Random(name), make_table, GAMES, options=options)
        print(f"  {name}: {write_shares(shares)}", flush=True)


if __name__ == "__main__":
    main()
