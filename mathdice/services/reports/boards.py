"""A printed board for one stage, with the number cards that make it playable, and a child's next facts."""

from dataclasses import dataclass, replace
from itertools import chain, cycle, islice, zip_longest
from operator import attrgetter
from random import Random

from mathdice.learning.climber import Climber
from mathdice.learning.ladder import Strand, facts_at, strands_at
from mathdice.learning.learner import KNOWN
from mathdice.learning.tracks import pick_track
from mathdice.rules.operations import Operation
from mathdice.rules.options import HIGHEST_TOP
from mathdice.rules.ways import Way

_UP, _DOWN = 6, 5  # squares, with the top among the first
_NEXT_FACTS = 4


@dataclass(frozen=True, slots=True)
class Board:
    """Each square is one fact's result. A stage of tables multiplies going up, and divides coming down."""

    stage: int
    up: tuple[Way, ...]
    down: tuple[Way, ...]

    @property
    def terms(self) -> int:
        return len(self.up[0])

    @property
    def cards(self) -> list[int]:
        """Every square's terms, so that each can be made. Dots is played with real dice."""
        return sorted(chain(*self.up, *self.down)) if self.terms > 1 else []

    @property
    def turned_over(self) -> int:
        """On each turn. It is one fewer than a move takes away, so cards build up until moves are common."""
        return self.terms - 1


def board_for(stage: int) -> Board:
    """The same every time, so that a lost page can be printed again."""
    strands, rng = strands_at(stage), Random(stage)
    up = sorted(_spread(rng, strands[0], _UP), key=attrgetter("total"))
    down = (
        sorted(_spread(rng, strands[-1], _DOWN), key=attrgetter("total"))
        if strands[0].operation
        else up[:_DOWN]
    )
    return Board(stage, tuple(up), tuple(reversed(down)))


def home_stage(climber: Climber) -> int:
    """Until a child has played, their age is the best guess."""
    guess = not (climber.learner.memories or climber.steering.pinned) and climber.steering.head_start
    return min(guess, climber.highest) if guess else climber.stage


def next_facts(climber: Climber) -> list[Way]:
    """Of those that a climb at their stage, or on their focus, would ask now: missed ones, and then new."""
    learner, steering = climber.learner, replace(climber.steering, pinned=home_stage(climber))
    own = steering.focus.facts if steering.focus else facts_at(home_stage(climber))
    track = pick_track(Random(0), replace(climber, steering=steering), HIGHEST_TOP)

    def need(fact: Way) -> tuple[bool, bool, bool, float]:
        grip, memory = learner.grip(fact, climber.day), learner.memories.get(fact)
        return grip >= KNOWN, not (memory and memory.missed), not _is_worth_a_square(fact), grip

    return sorted(dict.fromkeys(fact for fact in track if fact in own), key=need)[:_NEXT_FACTS]


def _spread(rng: Random, strand: Strand, count: int) -> list[Way]:
    """From each family in turn, and with different results while there are any."""
    shuffled = (rng.sample(family.facts, len(family.facts)) for family in strand.families)
    rounds = zip_longest(*(filter(_is_worth_a_square, facts) for facts in shuffled))
    facts = [fact for fact in chain(*rounds) if fact]
    firsts: dict[int, Way] = {}
    for fact in facts:
        firsts.setdefault(fact.total, fact)
    return list(islice(cycle(dict.fromkeys([*firsts.values(), *facts])), count))


def _is_worth_a_square(fact: Way) -> bool:
    """Adding nothing, or times one, is only a hunt for the square's own number."""
    least = 2 if fact.operation in (Operation.MULTIPLY, Operation.DIVIDE) else 1
    return min(*fact, fact.total) >= least
