"""What to teach next, and to whom; see docs/methods.md."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeVar

from mathdice.learning.counts import Counts, Tallies
from mathdice.learning.expectation import shortfall
from mathdice.learning.ladder import STAGES, Family, stage_of
from mathdice.learning.ranking import is_thin, most_missed
from mathdice.learning.tally import Tally, total
from mathdice.rules.ways import Way

_ENOUGH_CHANCES = 30
_MOST_SUGGESTIONS = 3
_FACTS_TO_TEACH = 3
# An unusual weakness rests on enough chances, is unlikely to be luck, and is big enough to teach.
_ENOUGH_TO_COMPARE = 10
_DEVIATIONS = 2.6
_SMALLEST_GAP = 0.10
_SECURE = 0.90
_WORKED_AT = 6  # chances at a stage: more than placing a child spends on one that is beyond them

_Key = TypeVar("_Key")


class Kind(StrEnum):
    UNUSUAL = "unusual"  # with fair dice, weaker than other sums of as many dice
    BEHIND_ITS_STAGE = "behind_its_stage"  # with picked dice, weaker than the rest of its stage
    HARDEST = "hardest"  # found least often, which is no news in itself
    LEAST_PRACTISED = "least_practised"  # every family with enough chances is secure

    @property
    def is_weakness(self) -> bool:
        return self in (Kind.UNUSUAL, Kind.BEHIND_ITS_STAGE)


class Evidence(NamedTuple):
    """From the children's own throws."""

    fair: Tallies
    picked: Tallies
    first_picked: Tallies  # only each child's first picked chance at each fact
    on_ladder: Mapping[tuple[int, Way], int]  # how many of the picked chances were in a climb or its race


@dataclass(frozen=True, slots=True)
class Suggestion:
    family: Family
    kind: Kind
    tally: Tally  # with the dice that its kind is about
    compared: Tally  # likewise, in the families like it; or in all the others if it is no weakness
    children: tuple[int, ...]  # those who need it most first
    facts: tuple[Way, ...]  # one to three to teach it with
    weaker: tuple[Family, ...] = ()  # clearer weaknesses, which are left out of `compared`

    @property
    def compared_dice(self) -> int:
        """For an unusual weakness."""
        return _dice_like(self.family)


@dataclass(frozen=True, slots=True)
class TooLittleData:
    chances: int
    needed: int


def teach_next(evidence: Evidence) -> tuple[Suggestion, ...] | TooLittleData:
    """One to three suggestions.

    Picked dice bring back what a child misses, so a weakness is tested on first chances alone.
    """
    everything = Counts(evidence.fair, evidence.picked)
    if (chances := everything.of(everything.families).chances) < _ENOUGH_CHANCES:
        return TooLittleData(chances, _ENOUGH_CHANCES)
    reach = _reach(evidence.on_ladder)
    # One climb must not hide what a term of traditional races shows.
    fair = _within(_reach(evidence.on_ladder, least=_ENOUGH_CHANCES), evidence.fair)
    picked = _within(reach, evidence.picked)
    due, firsts = Counts(fair, picked), Counts(evidence.first_picked)
    advice = [
        *_weaknesses(Kind.BEHIND_ITS_STAGE, _of_its_stage, firsts, Counts(evidence.picked), Counts(picked)),
        *_weaknesses(Kind.UNUSUAL, _of_as_many_dice, Counts(fair), Counts(evidence.fair), Counts(fair)),
    ]
    # Children who climb are at different stages, so each group gets something.
    for hardest in _hardest(
        Counts(fair, _within(reach, evidence.first_picked)), due, everything, climbing=bool(reach)
    ):
        if not advice or (reach and all(one.family.stage != hardest.family.stage for one in advice)):
            advice.append(hardest)
    by_family = {one.family: one for one in advice}
    return tuple(by_family.values())[:_MOST_SUGGESTIONS] or (_least_practised(due, everything),)


def _reach(on_ladder: Mapping[tuple[int, Way], int], least: int = 0) -> dict[int, int]:
    """The highest stage that each child has worked at. Placing and fair dice both ask for more than that."""
    stages: dict[int, Counter[int]] = defaultdict(Counter)
    for (child, fact), chances in on_ladder.items():
        stages[child][stage_of(fact)] += chances
    return {
        child: max(stage for stage in own if own[stage] >= min(_WORKED_AT, max(own.values())))
        for child, own in stages.items()
        if own.total() >= least
    }


def _within(reach: Mapping[int, int], tallies: Tallies) -> Tallies:
    return {
        (child, fact): tally
        for (child, fact), tally in tallies.items()
        if stage_of(fact) <= reach.get(child, STAGES[-1])
    }


def _of_its_stage(family: Family, other: Family) -> bool:
    return other.stage == family.stage


def _of_as_many_dice(family: Family, other: Family) -> bool:
    return len(other.facts[0]) == _dice_like(family)


def _dice_like(family: Family) -> int:
    """Reading a die has no like, and should go at least as well as adding two."""
    return max(len(family.facts[0]), 2)


def _weaknesses(
    kind: Kind, alike: Callable[[Family, Family], bool], tested: Counts, shown: Counts, due: Counts
) -> Iterator[Suggestion]:
    """The clearest first. The counts that are shown as evidence must have the gap too.

    The children are chosen from `due`, which leaves out what is beyond them.
    """

    def like(family: Family, among: Collection[Family]) -> list[Family]:
        return [other for other in among if other is not family and alike(family, other)]

    # A family that has been named leaves the comparison, or it would hide the next weak one.
    left, weaker = list(tested.families), list[Family]()
    while left:
        deviations = {family: _deviations(tested, family, like(family, left)) for family in left}
        family = max(left, key=deviations.__getitem__)
        if deviations[family] < _DEVIATIONS:
            return
        left.remove(family)
        others = like(family, [other for other in shown.families if other not in weaker])
        tally, compared = shown.of([family]), shown.of(others)
        children = _behind(due.by_child([family]), compared)
        if children and round(_rate(compared) - _rate(tally), 9) >= _SMALLEST_GAP:
            yield Suggestion(family, kind, tally, compared, children, _facts(shown, family), tuple(weaker))
        weaker.append(family)


def _deviations(counts: Counts, family: Family, others: Collection[Family]) -> float:
    rest = counts.by_child(others)
    short = shortfall(counts.by_child([family]), rest)
    enough = min(short.chances, sum(tally.chances for tally in rest.values())) >= _ENOUGH_TO_COMPARE
    return short.deviations if enough else 0


def _hardest(firsts: Counts, due: Counts, shown: Counts, *, climbing: bool) -> Iterator[Suggestion]:
    """Ranked on first chances, or one child's one sum, asked again and again, would head the list."""
    tallies = {family: due.of([family]) for family in due.families}
    ranked = _worst_first({family: firsts.of([family]) for family in due.families})
    for family in dict.fromkeys(ranked + _worst_first(tallies)):
        if not is_thin(tallies[family].chances) and _rate(tallies[family]) < _SECURE:
            # Only a few climbers meet a family, and their own average would leave half of them out.
            mark = max(tallies[family], total(tallies.values()), key=_rate) if climbing else tallies[family]
            yield _plainly(Kind.HARDEST, family, shown, _behind(due.by_child([family]), mark))


def _least_practised(due: Counts, shown: Counts) -> Suggestion:
    family = min(due.families, key=lambda family: due.of([family]).chances)
    at_its_stage = due.by_child(other for other in due.families if other.stage >= family.stage)
    return _plainly(Kind.LEAST_PRACTISED, family, shown, tuple(at_its_stage))


def _plainly(kind: Kind, family: Family, shown: Counts, children: tuple[int, ...]) -> Suggestion:
    others = shown.of(other for other in shown.families if other is not family)
    return Suggestion(family, kind, shown.of([family]), others, children, _facts(shown, family))


def _behind(children: dict[int, Tally], mark: Tally) -> tuple[int, ...]:
    """Those with a miss who did no better than the mark."""
    return _worst_first({child: own for child, own in children.items() if _rate(own) <= _rate(mark)})


def _facts(counts: Counts, family: Family) -> tuple[Way, ...]:
    facts = counts.by_fact(family)
    return (_worst_first(facts) or tuple(facts))[:_FACTS_TO_TEACH]


def _worst_first(tallies: Mapping[_Key, Tally]) -> tuple[_Key, ...]:
    return tuple(most_missed({key: (tally.not_found, tally.chances) for key, tally in tallies.items()}))


def _rate(tally: Tally) -> float:
    return tally.found / tally.chances
