"""A class of made-up children: its lessons, and the three weeks of the demo."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from mathdice.demo.made_up import made_up_child, play
from mathdice.learning.ladder import FAMILIES
from mathdice.rules.actions import Action
from mathdice.rules.engine import Move
from mathdice.rules.game import Game
from mathdice.rules.measures import outcome
from mathdice.rules.options import CENTENNIAL, MARTINETTI, Options
from mathdice.rules.ways import Dice

CLASS_SIZE = 24
_TABLE = 4

# Days before today. One lesson has spent dice and one has practice dice, so that the reports show both.
_DEMO_LESSONS = {20: CENTENNIAL, 16: CENTENNIAL, 13: CENTENNIAL, 9: MARTINETTI, 6: CENTENNIAL, 1: CENTENNIAL}
_DEMO_PRACTICE = 6
_DEMO_WEAKNESS = {FAMILIES["making_ten_first"]: 0.40, FAMILIES["near_doubles"]: 0.25}
# In log-odds: the standard deviation between children, and what each lesson adds.
_DEMO_SPREAD, _DEMO_PROGRESS = 0.7, 0.15


@dataclass(frozen=True, slots=True)
class MadeUpGame:
    children: tuple[int, ...]  # for each seat, the child's place in the class
    start: Game
    moves: tuple[tuple[Action, Move], ...]
    practice: bool = False  # played with practice dice


def demo_lessons(random: Random) -> Iterator[tuple[int, list[MadeUpGame]]]:
    """(Days ago, games), oldest first, of a mixed class that improves and has two weak families."""
    typical = made_up_child(lower=_DEMO_WEAKNESS)
    children = [typical.better_by(random.gauss(-0.3, _DEMO_SPREAD)) for _ in range(CLASS_SIZE)]
    histories: list[list[PastChance]] = [[] for _ in children]

    def play_table(table: tuple[int, ...], options: Options, practice: bool) -> MadeUpGame:
        def pick(game: Game) -> Dice:
            return practice_throw(random, game, histories[table[game.turn]])

        start, moves = Game(options, (0,) * len(table)), []
        for action, move in play(start, [children[i] for i in table], random, pick if practice else None):
            moves.append((action, move))
            if (answer := move.answer) and answer.ways:
                past = PastChance(answer.unspent, answer.number, outcome(answer, hinted=False), answer.claim)
                histories[table[answer.seat]].append(past)
        return MadeUpGame(table, start, tuple(moves), practice)

    for days_ago, options in _DEMO_LESSONS.items():
        tables = draw_tables(CLASS_SIZE, random)
        yield days_ago, [play_table(table, options, days_ago == _DEMO_PRACTICE) for table in tables]
        children = [child.better_by(_DEMO_PROGRESS) for child in children]


def draw_tables(children: int, random: Random) -> list[tuple[int, ...]]:
    order = random.sample(range(children), children)
    return [tuple(order[first : first + _TABLE]) for first in range(0, children, _TABLE)]
