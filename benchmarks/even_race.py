"""Who wins an even race, over many kinds of table; see docs/methods.md."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from mathdice.learning.levels import Level
from mathdice.rules.options import CENTENNIAL, MARTINETTI, Options
from simulation.races import MakeTable, first_now_spots, known, known_levels, newcomers, win_shares

GAMES = 400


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
