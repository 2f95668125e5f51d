"""Simulated classes, and what "Teach next" says of them."""

from collections.abc import Callable, Mapping
from random import Random
from time import perf_counter
from typing import NamedTuple

from mathdice.demo.made_up import MadeUpChild, made_up_child
from mathdice.demo.made_up_class import CLASS_SIZE
from mathdice.learning.advice import Kind, TooLittleData, teach_next
from mathdice.learning.ladder import Family, family_of
from mathdice.learning.tally import Tally, total
from mathdice.rules.ways import Way
from simulation.lessons import play_lesson, tallies_of

GAMES, DROP = 5, 0.30

MakeClass = Callable[[Random], list[MadeUpChild]]


class Trial(NamedTuple):
    """What was named as unusual in one class."""

    five_games: list[Family]
    one_game: list[Family]
    one_child: list[Family]  # from the first child's five games alone
    chances: int  # in the weak family, or in all if there is none
    advising_over_playing: float


def alike(child: MadeUpChild) -> MakeClass:
    return lambda _: [child] * CLASS_SIZE


def weak_in(family: Family, children: int = CLASS_SIZE) -> MakeClass:
    weak = made_up_child(lower={family: DROP})
    return lambda _: [weak] * children + [made_up_child()] * (CLASS_SIZE - children)


def mixed(random: Random, lower: Mapping[Family, float] | None = None) -> list[MadeUpChild]:
    """The class's level, its gaps between numbers of dice and its children all differ from the usual."""
    typical = made_up_child(lower=lower).better_by(random.gauss(0, 0.7))
    for dice in (1, 2, 3):
        typical = typical.better_by(random.gauss(0, 0.3), dice)
    return [typical.better_by(random.gauss(0, 0.8)) for _ in range(CLASS_SIZE)]


def trial(make_class: MakeClass, seed: str, weak: Family | None = None) -> Trial:
    random = Random(seed)
    children = make_class(random)
    start = perf_counter()
    lessons = [play_lesson(children, random) for _ in range(GAMES)]
    tallies = tallies_of(game for games in lessons for game in games)
    played = perf_counter()
    named = _unusual(tallies)
    advised = perf_counter()
    return Trial(
        named,
        _unusual(tallies_of(lessons[0])),
        _unusual({(child, fact): tally for (child, fact), tally in tallies.items() if child == 0}),
        total(tally for (_, fact), tally in tallies.items() if weak in (None, family_of(fact))).chances,
        (advised - played) / (played - start),
    )


def _unusual(tallies: Mapping[tuple[int, Way], Tally]) -> list[Family]:
    advice = teach_next(tallies)
    if isinstance(advice, TooLittleData):
        return []
    return [suggestion.family for suggestion in advice if suggestion.kind is Kind.UNUSUAL]
