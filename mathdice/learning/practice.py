"""Practice dice: throws picked to bring back what a child has missed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp
from random import Random

from mathdice.learning.facts import FACTS
from mathdice.learning.families import Family, family_of
from mathdice.learning.history import PastChance
from mathdice.learning.levels import HISTORY_LENGTH
from mathdice.learning.throws import fact_of, facts_making, spoil, throws_holding
from mathdice.rules.game import Game
from mathdice.rules.measures import Outcome
from mathdice.rules.ways import Dice, Way

HOLDS_A_MOVE = 0.8

_FAMILY = {fact: family_of(fact) for fact in FACTS}
_BY_SIZE = {1: 0.05, 2: 1.0, 3: 0.4}  # adding comes before reading a die
_WEAKNESS = 20  # a family that is missed 10 points more often weighs e² times as much
_OVERALL_COUNTS_AS = 6  # chances, so that one miss does not make a weak family
_MISSED_FACT = 4  # times the weight of a fact that was found last time
_REST = 3  # chances before a missed fact may come back
_EASY, _EASY_WHEN_STRUGGLING = 0.1, 0.6
_STUCK = 3  # misses in a row at one number, after which it comes in its easiest way
_RECENT, _STRUGGLING = 10, 6  # misses among the latest chances


@dataclass(frozen=True, slots=True)
class _Needs:
    weakness: dict[Family, float]
    missed_last_time: dict[Way, bool]
    resting: set[Way]
    easy_share: float


def practice_throw(
    rng: Random, game: Game, history: Sequence[PastChance], focus: Family | None = None
) -> Dice:
    """The dice for the seat whose turn it is, given that seat's history."""
    throw = throw_with_a_move(rng, game, history, focus)
    # A fresh draw each time: no run of throws says anything about the next.
    return throw if rng.random() < HOLDS_A_MOVE else spoil(rng, throw, game.needs(game.turn))


def throw_with_a_move(
    rng: Random, game: Game, history: Sequence[PastChance], focus: Family | None = None
) -> Dice:
    options, step, needs = game.options, game.steps[game.turn], _read_needs(history)
    facts = facts_making(options.dice, options.needed(step))
    stuck = _is_stuck(history, options.needed(step))
    fact = min(facts, key=lambda fact: (len(fact), fact)) if stuck else _pick_fact(rng, facts, needs, focus)
    next_number = options.needed(step + 1)
    throws = throws_holding(options.dice, fact, next_number)
    choices = list(throws)
    if not options.stops_at(step + 1):
        # A second sum that fell in by luck would use up a square meant for practice.
        wanted = _pick_fact(rng, facts_making(options.dice, next_number), needs, focus)
        choices = [second for second in choices if second in ((), wanted)] or choices
    return rng.choice(throws[rng.choice(choices)])


def _is_stuck(history: Sequence[PastChance], number: int) -> bool:
    recent = history[-_STUCK:]
    return len(recent) == _STUCK and all(c.number == number and c.outcome is Outcome.MISSED for c in recent)


def _read_needs(history: Sequence[PastChance]) -> _Needs:
    # A find with a hint or after a wrong try needs practice as a miss does.
    found, recent = Outcome.FOUND, history[-HISTORY_LENGTH:]
    past = [(fact_of(old.unspent, old.number), old.outcome is not found) for old in recent]
    chances = Counter([_FAMILY[fact] for fact, _ in past])
    misses = Counter([_FAMILY[fact] for fact, missed in past if missed])
    assumed_misses = _OVERALL_COUNTS_AS * sum(misses.values()) / max(len(past), 1)
    struggling = sum(missed for _, missed in past[-_RECENT:]) >= _STRUGGLING
    return _Needs(
        weakness={
            family: exp(
                _WEAKNESS * (misses[family] + assumed_misses) / (chances[family] + _OVERALL_COUNTS_AS)
            )
            for family in Family
        },
        missed_last_time=dict(past),
        resting={fact for fact, missed in past[-_REST:] if missed},
        easy_share=_EASY_WHEN_STRUGGLING if struggling else _EASY,
    )


def _pick_fact(rng: Random, facts: Sequence[Way], needs: _Needs, focus: Family | None) -> Way:
    facts = [fact for fact in facts if fact not in needs.resting] or facts
    easy = rng.random() < needs.easy_share
    if focus and not easy:
        facts = [fact for fact in facts if _FAMILY[fact] is focus] or facts
    # Having more facts earns a family no more throws.
    sizes = Counter(_FAMILY[fact] for fact in facts)
    return rng.choices(facts, [_weight(fact, needs, easy) / sizes[_FAMILY[fact]] for fact in facts])[0]


def _weight(fact: Way, needs: _Needs, easy: bool) -> float:
    weakness = needs.weakness[_FAMILY[fact]]
    if easy:
        return 1 / (weakness * len(fact))
    return weakness * _BY_SIZE[len(fact)] * (_MISSED_FACT if needs.missed_last_time.get(fact) else 1)
