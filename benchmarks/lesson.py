"""Practice per child, the even race and weak facts, all simulated; see docs/methods.md."""

import argparse
import json
from random import Random
from statistics import mean

from benchmarks.even_race import write_shares
from mathdice.learning.duration import USUAL_SPOTTING
from mathdice.learning.families import Family
from simulation.practice import climb_additions, weak_family_shares
from simulation.races import known, win_shares
from simulation.table import (
    Child,
    fair_dice,
    flat,
    play_game,
    practice_dice,
)

# The track limits how often most families can come up, so every family is printed beside this one.
PLANTED = Family.DOUBLES


def _report_additions(rng: Random) -> float:
    print("Additions per child in ten minutes")
    for name, picker, games in (("fair dice", fair_dice, 60), ("practice dice", practice_dice, 15)):
        table = [Child(flat(USUAL_SPOTTING)) for _ in range(4)]
        minutes = sum(play_game(rng, table, picker)[1] for _ in range(games)) / 60
        additions = 10 * mean(child.additions for child in table) / minutes
        print(f"  table of four, {name}: {additions:.1f} (a game takes {minutes / games:.0f} minutes)")
    climbs = {rate: climb_additions(rng, rate) for rate in (0.6, USUAL_SPOTTING, 0.95)}
    for rate, additions in climbs.items():
        print(f"  class climb, spotting {rate:.0%}: {additions:.1f}")
    print(
        f"  climb for a family of two: {mean(climb_additions(rng, USUAL_SPOTTING, 2) for _ in range(6)):.1f}"
    )
    return climbs[USUAL_SPOTTING]


def _report_race(rng: Random) -> float:
    print("Share of wins, claims on (python -m benchmarks.even_race has more tables and more games)")
    fair = win_shares(rng, lambda _: [Child(flat(0.6)), Child(flat(0.95))], 150, fair_dice)
    print(f"  60%, 95%, fair dice: {write_shares(fair)}")
    shares = win_shares(rng, known(0.6, 0.95), 250)
    print(f"  60%, 95%, even race: {write_shares(shares)}")
    for weaker, stronger in ((0.5, 0.7), (0.8, 0.95)):
        others = win_shares(rng, known(weaker, stronger), 50)
        print(f"  {weaker:.0%}, {stronger:.0%}, even race: {write_shares(others)}")
    return shares[0]


def _report_exposure(rng: Random) -> float:
    print("Share of chances on a planted weak family: fair dice, practice dice, ratio")
    ratios: dict[Family, float] = {}
    for family in Family:
        if family is not Family.READING_A_DIE:
            fair, practice = weak_family_shares(rng, family, 50 if family is PLANTED else 8)
            ratios[family] = practice / fair
            print(f"  {family}: {fair:.1%}, {practice:.1%}, {ratios[family]:.1f}")
    print(f"  mean ratio: {mean(ratios.values()):.1f}; the last line gives {PLANTED}")
    fair, practice = weak_family_shares(rng, PLANTED, 25, planted=False)
    print(f"  control, {PLANTED} with no weakness planted: {fair:.1%}, {practice:.1%}, {practice / fair:.1f}")
    return ratios[PLANTED]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    seed = parser.parse_args().seed
    figures = {
        "climb_additions_per_10_min": _report_additions(Random(seed)),
        "even_race_weaker_wins": _report_race(Random(seed)),
        "weak_fact_exposure_ratio": _report_exposure(Random(seed)),
    }
    print(json.dumps({key: round(figure, 2) for key, figure in figures.items()}))


if __name__ == "__main__":
    main()
