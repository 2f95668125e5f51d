"""What to teach next, and to whom; see docs/methods.md."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import TypeVar

from mathdice.learning.counts import Counts
from mathdice.learning.expectation import Expectation
from mathdice.learning.ladder import Family
from mathdice.learning.ranking import is_thin, most_missed
from mathdice.learning.tally import Tally, total
from mathdice.rules.ways import Way

_ENOUGH_CHANCES = 30
_MOST_SUGGESTIONS = 3
_FACTS_TO_TEACH = 3
# An unusual weakness rests on enough chances, is unlikely to be luck, and is big enough to teach.
_ENOUGH_TO_COMPARE = 10
_DEVIATIONS = 2.33
_SMALLEST_GAP = 0.10
_SECURE = 0.90

_NONE = Tally(0, 0)

_Key = TypeVar("_Key")
Tallies = Mapping[tuple[int, Way], Tally]  # by (child's id, attributed fact)


class Kind(StrEnum):
    UNUSUAL = "unusual"  # weaker than sums of that many dice should be in this class
    HARDEST = "hardest"  # nothing is unusual, and this is found least often
    LEAST_PRACTISED = "least_practised"  # every family with enough chances is secure


@dataclass(frozen=True, slots=True)
class Suggestion:
    family: Family
    kind: Kind
    tally: Tally
    compared: Tally  # the other families' facts that have one of `compared_dice` dice
    compared_dice: tuple[int, ...]
    children: tuple[int, ...]  # those who need it most first
    facts: tuple[Way, ...]  # one to three to teach it with
    expected_found: int | None = None  # only for an unusual weakness


@dataclass(frozen=True, slots=True)
class TooLittleData:
    chances: int
    needed: int


def teach_next(fair: Tallies, picked: Tallies | None = None) -> tuple[Suggestion, ...] | TooLittleData:
    """One to three suggestions, from own throws with fair dice and with picked dice.

    Picked dice bring each child the sums that they miss, so only fair ones can show an unusual weakness.
    """
    counts = Counts(fair)
    if _chances(counts) >= _ENOUGH_CHANCES and (
        unusual := tuple(islice(_unusual(counts), _MOST_SUGGESTIONS))
    ):
        return unusual
    if picked:
        both = {key: total((fair.get(key, _NONE), tally)) for key, tally in picked.items()}
        counts = Counts({**fair, **both})
    if _chances(counts) < _ENOUGH_CHANCES:
        return TooLittleData(_chances(counts), _ENOUGH_CHANCES)
    return (_fallback(counts),)


def _chances(counts: Counts) -> int:
    return total(counts.families.values()).chances


def _unusual(counts: Counts) -> Iterator[Suggestion]:
    expectation = Expectation(counts.parts)
    # A family that has been named leaves the comparison, or it would hide the next weak one.
    left = dict(counts.families)
    while weakest := _weakest(expectation, left):
        family, expected = weakest
        tally = left.pop(family)
        compared, dice = counts.others(family, counts.dice_of(family))
        if compared.chances < _ENOUGH_TO_COMPARE:
            compared, dice = counts.others(family)
        children = _behind(counts.by_child(family), expected / tally.chances)
        facts = _facts(counts, family)
        yield Suggestion(family, Kind.UNUSUAL, tally, compared, dice, children, facts, round(expected))


def _weakest(expectation: Expectation, families: dict[Family, Tally]) -> tuple[Family, float] | None:
    """The most clearly unusual family, if any is, and its expected finds."""
    chances = total(families.values()).chances
    weakest, clearest = None, _DEVIATIONS
    for family, tally in families.items():
        if min(tally.chances, chances - tally.chances) < _ENOUGH_TO_COMPARE:
            continue
        expected = expectation.of(family, like=families.keys() - {family})
        shortfall = expected.found - tally.found
        deviations = (shortfall - 0.5) / expected.spread  # finds are whole numbers
        if shortfall >= _SMALLEST_GAP * tally.chances and deviations > clearest:
            weakest, clearest = (family, expected.found), deviations
    return weakest


def _fallback(counts: Counts) -> Suggestion:
    families = counts.families
    insecure = {
        family: tally
        for family, tally in families.items()
        if not is_thin(tally.chances) and tally.found / tally.chances < _SECURE
    }
    if insecure:
        family, kind = _worst_first(insecure)[0], Kind.HARDEST
        children = _behind(counts.by_child(family), families[family].found / families[family].chances)
    else:
        family, kind = min(families, key=lambda family: families[family].chances), Kind.LEAST_PRACTISED
        children = counts.children
    compared, dice = counts.others(family)
    return Suggestion(family, kind, families[family], compared, dice, children, _facts(counts, family))


def _behind(children: dict[int, Tally], rate: float) -> tuple[int, ...]:
    """Those who did no better than the rate. Somebody always did no better than the class's own."""
    return _worst_first({child: own for child, own in children.items() if own.found / own.chances <= rate})


def _facts(counts: Counts, family: Family) -> tuple[Way, ...]:
    facts = counts.by_fact(family)
    return (_worst_first(facts) or tuple(facts))[:_FACTS_TO_TEACH]


def _worst_first(tallies: Mapping[_Key, Tally]) -> tuple[_Key, ...]:
    return tuple(most_missed({key: (tally.not_found, tally.chances) for key, tally in tallies.items()}))
