"""A class of made-up children: its lessons, and the three weeks of the demo."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from mathdice.learning.facts import attributed_way
from mathdice.learning.families import Family
from mathdice.learning.made_up import MadeUpChild, made_up_child, play
from mathdice.learning.tally import Tally
from mathdice.rules.actions import Action
from mathdice.rules.engine import Move
from mathdice.rules.game import Game
from mathdice.rules.measures import Outcome, outcome
from mathdice.rules.options import CENTENNIAL, MARTINETTI, Options
from mathdice.rules.ways import Way

CLASS_SIZE = 24
_TABLE = 4

# Days before today. One lesson has other rules, so that filtering by kind of game shows something.
_DEMO_LESSONS = {20: CENTENNIAL, 16: CENTENNIAL, 13: CENTENNIAL, 9: MARTINETTI, 6: CENTENNIAL, 1: CENTENNIAL}
_DEMO_WEAKNESS = {Family.MAKING_TEN_FIRST: 0.40, Family.NEAR_DOUBLES: 0.25}
# In log-odds: the standard deviation between children, and what each lesson adds.
_DEMO_SPREAD, _DEMO_PROGRESS = 0.7, 0.15


@dataclass(frozen=True, slots=True)
class MadeUpGame:
    children: tuple[int, ...]  # for each seat, the child's place in the class
    start: Game
    moves: tuple[tuple[Action, Move], ...]


def play_lesson(
    children: Sequence[MadeUpChild], random: Random, options: Options = CENTENNIAL
) -> list[MadeUpGame]:
    """One game for every child, at tables of up to four that are drawn afresh."""
    order = random.sample(range(len(children)), len(children))
    games = []
    for first in range(0, len(order), _TABLE):
        table = tuple(order[first : first + _TABLE])
        start = Game(options, (0,) * len(table))
        games.append(MadeUpGame(table, start, tuple(play(start, [children[i] for i in table], random))))
    return games


def demo_lessons(random: Random) -> Iterator[tuple[int, list[MadeUpGame]]]:
    """(Days ago, games), oldest first, of a mixed class that improves and has two weak families."""
    typical = made_up_child(lower=_DEMO_WEAKNESS)
    children = [typical.better_by(random.gauss(-0.3, _DEMO_SPREAD)) for _ in range(CLASS_SIZE)]
    for days_ago, options in _DEMO_LESSONS.items():
        yield days_ago, play_lesson(children, random, options)
        children = [child.better_by(_DEMO_PROGRESS) for child in children]


def tallies_of(games: Iterable[MadeUpGame]) -> dict[tuple[int, Way], Tally]:
    """Own throws by child and attributed fact, as `teach_next` takes them."""
    found: Counter[tuple[int, Way]] = Counter()
    chances: Counter[tuple[int, Way]] = Counter()
    for game in games:
        for _, move in game.moves:
            if (answer := move.answer) and answer.ways and not answer.claim:
                key = game.children[answer.seat], attributed_way(answer.unspent, answer.number)
                chances[key] += 1
                found[key] += outcome(answer, hinted=False) is Outcome.FOUND
    return {key: Tally(found[key], chances[key]) for key in chances}
