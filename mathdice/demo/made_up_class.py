"""A class of made-up children: its lessons, and the three weeks of the demo."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from mathdice.demo import ladder_play, made_up
from mathdice.demo.ladder_play import Player
from mathdice.demo.pupils import Pupil, pupil_at
from mathdice.learning.ladder import FACTS, FAMILIES, stage_of
from mathdice.learning.learner import Try
from mathdice.learning.routes import Routes
from mathdice.learning.throws import DiceSource
from mathdice.rules.actions import Action
from mathdice.rules.engine import Move
from mathdice.rules.game import Game
from mathdice.rules.options import CENTENNIAL
from mathdice.rules.ways import Way

_STAGES = (5, 7, 2, 9, 7, 3, 12, 5, 8, 5, 7, 10, 4, 8, 6, 7, 3, 7, 11, 5, 9, 1, 5, 6)  # where each begins
CLASS_SIZE = len(_STAGES)
_TABLE = 4

_CLIMB, _RACE, _FAIR = DiceSource.LADDER, DiceSource.RACE, DiceSource.FAIR
_DEMO_DAYS = 21
_DEMO_LESSONS = {  # by days before today, what everybody plays in each round
    20: (_CLIMB, _CLIMB),
    16: (_FAIR,),
    13: (_CLIMB,),
    9: (_CLIMB, _RACE),
    6: (_CLIMB,),
    1: (_CLIMB, _CLIMB),
}
ROUND_MINUTES = 15
WEAK_FAMILIES = (FAMILIES["from_ten"], FAMILIES["through_ten"])
_SPOTS_KNOWN, _SPOTS_UNKNOWN = 0.92, 0.4  # in the traditional game, where there are dots to count
_RECALLING, _WORKING_OUT = 2.2, 6.0  # seconds, typically


@dataclass(frozen=True, slots=True)
class MadeUpGame:
    children: tuple[int, ...]  # for each seat, the child's place in the class
    start: Game
    moves: tuple[tuple[Action, Move], ...]
    dice_source: DiceSource = DiceSource.FAIR
    routes: Routes = field(default_factory=dict)  # as they ended, with any answers at the top
    # These go by each move's number, from 1. Answers at the top come after the last move.
    legs: Mapping[int, Game] = field(default_factory=dict)  # where a new one begins, the game that goes on
    seconds: Mapping[int, float] = field(default_factory=dict)
    shown: Collection[int] = ()  # the sums that were copied from the animal


Round = list[MadeUpGame]  # played at the same time, with every child in one


def demo_lessons(random: Random) -> Iterator[tuple[int, list[Round]]]:
    """(Days ago, rounds), oldest first, of a class that is spread over the ladder and has weak families."""
    players = [Player(_pupil(random, stage)) for stage in _STAGES]
    weak = {fact for family in WEAK_FAMILIES for fact in family.facts}
    untaught = [weak - player.pupil.known for player in players]
    for days_ago, sources in _DEMO_LESSONS.items():
        rounds = []
        for number, source in enumerate(sources):
            day = _DEMO_DAYS - days_ago + number * ROUND_MINUTES / (24 * 60)
            rounds.append(_round(random, players, source, day))
            # These need teaching, so meeting them in a game does not make them stick.
            for player, facts in zip(players, untaught, strict=True):
                player.pupil.known -= facts
                player.pupil.kept_until = {
                    f: kept for f, kept in player.pupil.kept_until.items() if f not in facts
                }
        yield days_ago, rounds


def draw_tables(children: int, random: Random) -> list[tuple[int, ...]]:
    order = random.sample(range(children), children)
    return [tuple(order[first : first + _TABLE]) for first in range(0, children, _TABLE)]


def _pupil(random: Random, stage: int) -> Pupil:
    """A weak family stands out only if the rest of its stage is known."""
    weak = [family for family in WEAK_FAMILIES if family.stage == stage]
    pupil = pupil_at(random, stage, share=0.95 if weak else 0.6, weak=weak)
    # The youngest learn slowly, so that somebody is still on the first stages after three weeks.
    return replace(pupil, learns=min(pupil.learns, stage**2 / 100))


def _round(random: Random, players: Sequence[Player], source: DiceSource, day: float) -> Round:
    tables = (
        [(child,) for child in range(CLASS_SIZE)] if source is _CLIMB else draw_tables(CLASS_SIZE, random)
    )
    play = _from_the_ladder if source.on_ladder else _traditional
    games = [play(random, table, [players[child] for child in table], day) for table in tables]
    return [replace(game, dice_source=source, seconds=dict(_thinking(random, game))) for game in games]


def _from_the_ladder(
    random: Random, table: tuple[int, ...], players: Sequence[Player], day: float
) -> MadeUpGame:
    played = ladder_play.play(random, players, day)
    moves = [(action, move) for action, move, _ in played.moves]
    legs = {
        version: after
        for version, (_, move, after) in enumerate(played.moves, 1)
        if after.options != move.game.options
    }
    return MadeUpGame(table, played.start, tuple(moves), routes=played.routes, legs=legs, shown=played.shown)


def _traditional(random: Random, table: tuple[int, ...], players: Sequence[Player], day: float) -> MadeUpGame:
    children = [
        made_up.MadeUpChild({f: _SPOTS_KNOWN if f in player.pupil.known else _SPOTS_UNKNOWN for f in FACTS})
        for player in players
    ]
    start = Game(CENTENNIAL, (0,) * len(table))
    moves = tuple(made_up.play(start, children, random))
    for _, move in moves:  # the learner model counts these too
        if (answer := move.answer) and answer.ways and not answer.claim:
            right = bool(answer.found) and not answer.wrong_tries
            players[answer.seat].note(random, Try(answer.ways[0], right, day, on_ladder=False))
    return MadeUpGame(table, start, moves)


def _thinking(random: Random, game: MadeUpGame) -> Iterator[tuple[int, float]]:
    """A child recalls what lies below the stage at which they began, and works out the rest."""

    def seconds(seat: int, fact: Way | None, right: bool) -> float:
        recalled = right and fact and stage_of(fact) < _STAGES[game.children[seat]]
        return round((_RECALLING if recalled else _WORKING_OUT) * random.lognormvariate(0, 0.35), 1)

    for version, (_, move) in enumerate(game.moves, 1):
        if answer := move.answer:
            right = bool(answer.found) and not answer.wrong_tries
            yield version, seconds(answer.seat, next(iter(answer.ways), None), right)
    for seat, route in game.routes.items():
        for version, question in enumerate(route.answers, len(game.moves) + 1):
            yield version, seconds(seat, question.asked.in_order, question.right)
