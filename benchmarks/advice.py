"""How often "Teach next" names a weakness that is there, and one that is not; see docs/methods.md."""

import argparse
from functools import partial
from statistics import median

from mathdice.demo.made_up import made_up_child
from mathdice.learning.ladder import Family
from simulation.classes import DROP, MakeClass, Trial, alike, mixed, trial, weak_in


def _rows() -> list[tuple[str, MakeClass, Family | None]]:
    rarest = Family.MAKING_TEN_FIRST
    return [
        ("none", alike(made_up_child()), None),
        *((family.replace("_", " "), weak_in(family), family) for family in Family),
        ("none, mixed class", mixed, None),
        ("none, beginners (80, 55, 30%)", alike(made_up_child((0.80, 0.55, 0.30))), None),
        ("making ten first, mixed class", partial(mixed, lower={rarest: DROP}), rarest),
        ("counting on, in 6 children of 24", weak_in(Family.COUNTING_ON, children=6), Family.COUNTING_ON),
    ]


def _cells(trials: list[Trial], weak: Family | None) -> list[str]:
    five_games, one_game, one_child = zip(*(each[:3] for each in trials), strict=True)
    shares = [
        [weak in named if weak else bool(named) for named in view]
        for view in (five_games, one_game, one_child)
    ]
    wrong = [any(family is not weak for family in named) for named in five_games]
    percents = [f"{sum(share) / len(trials):.0%}" for share in (*shares, wrong)]
    return [f"{median(each.chances for each in trials):.0f}", *percents]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=100, help="classes for each row (default 100)")
    parser.add_argument("--seed", default="figures")
    args = parser.parse_args()
    if args.classes < 1:
        parser.error("--classes must be at least 1")
    print("| weak family | chances | five games | one game | one child | a sound family |")
    print("| --- | --- | --- | --- | --- | --- |")
    costs = []
    for name, make_class, weak in _rows():
        trials = [trial(make_class, f"{args.seed} {name} {place}", weak) for place in range(args.classes)]
        costs += [each.advising_over_playing for each in trials]
        print("|", " | ".join([name, *_cells(trials, weak)]), "|", flush=True)
    print(f"\nAdvising a class takes {median(costs):.1%} of the time that simulating its games does.")


if __name__ == "__main__":
    main()
