"""How far "Facts known" is off on simulated children, and what it shows of those who learn nothing."""

import argparse
import json
from collections.abc import Sequence
from random import Random
from statistics import mean, median

from mathdice.learning.growth import Change
from simulation.growth import Followed, follow

_BANDS = (range(1, 5), range(5, 9), range(9, 13))


def figures_of(learners: Sequence[Followed], others: Sequence[Followed]) -> dict[str, float]:
    """In facts, or as shares of the children. The others learn nothing."""
    figures = {
        "truly_known": mean(one.now.truth for one in learners),
        "off_when_placed": mean(abs(one.then.facts - one.then.truth) for one in (*learners, *others)),
        "off_at_the_end": mean(abs(one.now.facts - one.now.truth) for one in learners),
        "bias_at_the_end": mean(one.now.facts - one.now.truth for one in learners),
        "learnt": mean(one.learnt for one in learners),
        "growth_shown": mean(one.shown for one in learners),
        "called_more": mean(one.change is Change.MORE for one in learners),
        "no_learning_mean_shown": mean(one.shown for one in others),
        "no_learning_median_shown": median(one.shown for one in others),
        "no_learning_mean_size": mean(abs(one.shown) for one in others),
        "no_learning_called_more": mean(one.change is Change.MORE for one in others),
        "no_learning_called_fewer": mean(one.change is Change.FEWER for one in others),
    }
    return {name: round(figure, 2) for name, figure in figures.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--children", type=int, default=10, help="of each kind at each stage")
    parser.add_argument("--weeks", type=int, default=6)
    parser.add_argument("--seed", default="figures")
    args = parser.parse_args()
    if min(args.children, args.weeks) < 1:
        parser.error("--children and --weeks must be at least 1")
    rng = Random(args.seed)
    everybody: tuple[list[Followed], list[Followed]] = ([], [])
    for stages in _BANDS:
        learners, others = (
            [follow(rng, stage, args.weeks, learning=learning) for stage in list(stages) * args.children]
            for learning in (True, False)
        )
        print(f"stages {stages[0]} to {stages[-1]}", figures_of(learners, others), flush=True)
        everybody = (everybody[0] + learners, everybody[1] + others)
    print(json.dumps(figures_of(*everybody)))


if __name__ == "__main__":
    main()
