"""Simulated children who play through the real engine, against a simulated clock."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from random import Random

from mathdice.learning.climb import PassedThrow, climb_options, climb_throw, passed_throw
from mathdice.learning.duration import PASS_SECONDS, SUM_SECONDS, THROW_SECONDS
from mathdice.learning.families import Family, family_of
from mathdice.learning.history import PastChance
from mathdice.learning.levels import Level, SeatRecord
from mathdice.learning.practice import practice_throw
from mathdice.rules.actions import Pass, Roll, Say
from mathdice.rules.engine import apply
from mathdice.rules.first_place import throw_for_first_place
from mathdice.rules.game import Game, Phase
from mathdice.rules.measures import outcome
from mathdice.rules.options import CENTENNIAL, Options
from mathdice.rules.ways import FACES, Dice, Way, ways, write_way

# How likely a child is to spot a number whose shortest way is this.
Skill = Callable[[Way], float]
# A picker is handed the records alone, so it cannot see a child's skill.
Picker = Callable[[Random, Game, Sequence[SeatRecord]], Dice]


def flat(rate: float) -> Skill:
    return lambda way: rate


def by_size(*rates: float) -> Skill:
    return lambda way: rates[len(way) - 1]


def weak_at(family: Family, skill: Skill) -> Skill:
    return lambda way: skill(way) - 0.3 * (family_of(way) is family)


@dataclass
class Child:
    skill: Skill
    history: list[PastChance] = field(default_factory=list)
    level: Level = Level.GROWING  # as an adult picked it
    additions: int = 0


def fair_dice(rng: Random, game: Game, records: Sequence[SeatRecord]) -> Dice:
    return tuple(rng.choices(FACES, k=game.options.dice))


def practice_dice(rng: Random, game: Game, records: Sequence[SeatRecord]) -> Dice:
    return practice_throw(rng, game, records[game.turn].history)


def with_record(rng: Random, skill: Skill, games: int = 3) -> Child:
    """A child who has played this many traditional games alone."""
    child = Child(skill)
    for _ in range(games):
        play_game(rng, [child], fair_dice)
    return Child(skill, child.history)


def play_game(
    rng: Random, children: Sequence[Child], picker: Picker, options: Options = CENTENNIAL
) -> tuple[Game, int]:
    """The finished game and the seconds that it took."""
    game = Game(options, (0,) * len(children))
    first, _ = throw_for_first_place(len(children), lambda: fair_dice(rng, game, ()))
    game, seconds = Game(options, game.steps, first), 0
    records = [SeatRecord(child.history, child.level) for child in children]
    while game.phase is not Phase.OVER:
        game, taken = play_throw(rng, game, children, picker(rng, game, records))
        seconds += taken
    return game, seconds


def play_throw(
    rng: Random, game: Game, children: Sequence[Child], dice: Dice, *, passed: bool = False
) -> tuple[Game, int]:
    game = apply(game, Roll(game.turn, dice)).game
    seconds = THROW_SECONDS  # claimants answer one after another, as on a shared device
    while game.throw.looks:
        look = game.throw.looks[0]
        child, found = children[look.seat], ways(look.unspent, game.needs(look.seat))
        spots = bool(found) and rng.random() < child.skill(found[0])
        move = apply(game, Say(look.seat, write_way(found[0])) if spots else Pass(look.seat))
        game, answer = move.game, move.answer
        assert answer is not None
        seconds += SUM_SECONDS if spots else PASS_SECONDS
        child.additions += len(answer.found) > 1
        if found:
            result = outcome(answer, hinted=False)
            child.history.append(PastChance(answer.unspent, answer.number, result, answer.claim or passed))
    return game, seconds


def play_climb(rng: Random, children: Sequence[Child], minutes: int, options: Options = CENTENNIAL) -> int:
    """The squares climbed by everybody. No throw starts that might not end in time."""
    start = Game(climb_options(options), (0,))
    games = [start] * len(children)
    queue: list[tuple[int, PassedThrow]] = []
    ready = [(0, place) for place in range(len(children))]
    climbed = 0
    while ready[0][0] + THROW_SECONDS + SUM_SECONDS <= 60 * minutes:
        now, place = heappop(ready)
        child, game = children[place], games[place]
        waiting = [entry for entry in queue if entry[0] != place]
        throw = climb_throw(rng, game, child.history, [offer for _, offer in waiting])
        after, seconds = play_throw(rng, game, [child], throw.dice, passed=throw.passed is not None)
        if throw.passed is not None:
            queue.remove(waiting[throw.passed])
        elif offer := passed_throw(after):
            queue.append((place, offer))
        climbed += after.steps[0] - game.steps[0]
        games[place] = start if after.phase is Phase.OVER else after
        heappush(ready, (now + seconds, place))
    return climbed
