"""How often "Teach next" names a weakness that is there, and one that is not; see docs/methods.md."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle, islice
from random import Random
from statistics import mean

from mathdice.demo.made_up import made_up_child
from mathdice.learning.advice import Suggestion
from mathdice.learning.ladder import FAMILIES, Family
from simulation.classes import DROP, MakeClass, after_climbing, after_races, alike, mixed, weak_in, weaknesses

# Given the family whose turn it is: the family to look for, and the advice.
Trial = Callable[[Random, Family], tuple[Family | None, Sequence[Suggestion]]]

_RACED = ("reading_a_die", "counting_on", "doubles", "near_doubles", "pairs_to_ten", "making_ten_first")


def _racing(make_class: MakeClass, weak: Family | None = None) -> Trial:
    return lambda rng, _: (weak, after_races(rng, make_class(rng)))


def _rows() -> Iterator[tuple[str, Trial]]:
    yield "climbs: each family in turn", lambda rng, one: (one, after_climbing(rng, one.stage, [one]))
    yield "climbs: none", lambda rng, one: (one, after_climbing(rng, one.stage, []))
    yield "20 climbs: none", lambda rng, one: (one, after_climbing(rng, one.stage, [], climbs=20))
    yield "races: none", _racing(alike(made_up_child()))
    yield "races: none, mixed class", _racing(mixed)
    for key in _RACED:
        yield f"races: {key.replace('_', ' ')}", _racing(weak_in(FAMILIES[key]), FAMILIES[key])
    rare = FAMILIES["making_ten_first"]
    yield "races: making ten first, mixed class", _racing(partial(mixed, lower={rare: DROP}), rare)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--classes", type=int, default=len(FAMILIES), help="for each row (default %(default)s)"
    )
    parser.add_argument("--seed", default="figures")
    args = parser.parse_args()
    if args.classes < 1:
        parser.error("--classes must be at least 1")
    print("| play: weak family | in Teach next | called weak | another called weak |")
    print("| --- | --- | --- | --- |")
    for name, trial in _rows():
        rng = Random(f"{args.seed} {name}")
        classes = [trial(rng, family) for family in islice(cycle(FAMILIES.values()), args.classes)]
        shares = (
            mean(any(one.family is weak for one in advice) for weak, advice in classes),
            mean(weak in weaknesses(advice) for weak, advice in classes),
            mean(bool(set(weaknesses(advice)) - {weak}) for weak, advice in classes),
        )
        print("|", " | ".join([name, *(f"{share:.0%}" for share in shares)]), "|", flush=True)


if __name__ == "__main__":
    main()
