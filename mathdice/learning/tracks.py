"""Picking a climb's track: a few new facts, those that were missed, and known ones that are due."""

from collections.abc import Iterator, Sequence
from itertools import chain, cycle, groupby, islice, zip_longest
from random import Random

from mathdice.learning.climber import Climber
from mathdice.learning.ladder import (
    STAGES,
    STRANDS,
    Family,
    Strand,
    family_of,
    strand_of,
    strands_at,
)
from mathdice.learning.learner import KNOWN
from mathdice.rules.ways import Way

_OWN_SQUARES = (5, 9)  # of twelve, the fewest and the most at the child's own stage; the rest are review
_FOCUS_SQUARES = 10
_RISK, _REVIEW_RISK = 2.6, 0.8  # how many unknown facts a track may be expected to hold
_IN_FORM, _BOLDER = 0.78, 2.2  # a child who is getting nearly all of them right can take more
_NEW_AT_ONCE = 3  # while so many facts are still shaky, they come before new ones
_LONGEST_REVIEW = 4
_UNMET = 0.1  # of a review's weight, for each family that placing skipped: a gap may hide there


def pick_track(rng: Random, climber: Climber, squares: int) -> list[Way]:
    """One fact for each square, in rising order of their results."""
    steering = climber.steering
    own: Family | Strand = steering.focus or _own_strand(climber)
    fewest, most = _OWN_SQUARES
    if steering.focus or steering.pinned:  # an adult asked for these
        fewest = most = _FOCUS_SQUARES if steering.focus else squares
    wanted = _wanted(rng, climber, own, _RISK * (_BOLDER if _in_form(climber) else 1), fewest)
    track = sorted(islice(cycle(wanted), min(max(len(wanted), fewest), most, squares)), key=_total)
    for strand in _to_review(rng, climber, strand_of(track[0])):
        if (room := squares - len(track)) < 2:
            break
        track = _with_leg(track, _wanted(rng, climber, strand, _REVIEW_RISK, 2), min(room, _LONGEST_REVIEW))
    spare = [fact for fact in wanted if fact not in track] + wanted[::-1]
    for fact in islice(cycle(spare), squares - len(track)):
        track = _beside_its_like(track, fact)
    return track


def _in_form(climber: Climber) -> bool:
    return climber.learner.form.rate(0.5) >= _IN_FORM


def _own_strand(climber: Climber) -> Strand:
    """A table comes before the divisions that undo it."""
    learner, strands = climber.learner, strands_at(climber.stage)
    unknown = (strand for strand in strands if not learner.knows(strand, climber.day))
    return next(unknown, min(strands, key=lambda strand: learner.grip_of(strand, climber.day)))


def _wanted(rng: Random, climber: Climber, among: Family | Strand, risk: float, fewest: int) -> list[Way]:
    """The facts to ask, the most wanted first, leaving out those that would make the climb too hard."""
    memories, day, grips = climber.learner.memories, climber.day, climber.learner.grips(among, climber.day)
    facts = rng.sample(among.facts, len(grips))
    met = sorted(
        (fact for fact in facts if fact in memories), key=lambda f: memories[f].day + memories[f].gap
    )
    shaky = [fact for fact in met if grips[fact] < KNOWN]
    due = [fact for fact in met if grips[fact] >= KNOWN and memories[fact].day + memories[fact].gap <= day]
    new = _new_facts(climber, [fact for fact in facts if fact not in memories])
    first = shaky[:_NEW_AT_ONCE] + new[: 6 if _in_form(climber) else 2 if len(shaky) <= _NEW_AT_ONCE else 0]
    wanted, too_hard = [], []
    for fact in dict.fromkeys([*first, *shaky, *new[:4], *due[:3], *new, *due, *met]):
        if grips[fact] >= KNOWN or risk >= 1 - grips[fact]:
            wanted.append(fact)
            risk -= (1 - grips[fact]) * (grips[fact] < KNOWN)
        else:
            too_hard.append(fact)
    return wanted + too_hard[: max(fewest - len(wanted), 0)]


def _new_facts(climber: Climber, facts: list[Way]) -> list[Way]:
    """One of each family in turn. At a new stage a few of the first come first, as they are taught."""
    in_order = strand_of(facts[0]).families if facts else ()
    families = [[fact for fact in facts if family_of(fact) is one] for one in in_order]
    if not (_in_form(climber) or any(family.stage < climber.stage for family in in_order)):
        first = next(filter(None, families), [])[:_NEW_AT_ONCE]  # and no more, or a track would be one table
        return [*first, *(fact for fact in chain(*zip_longest(*families)) if fact and fact not in first)]
    families = sorted(filter(None, families), key=lambda own: _how_sure(climber, family_of(own[0])))
    return [fact for fact in chain(*zip_longest(*families)) if fact]


def _how_sure(climber: Climber, family: Family) -> float:
    return climber.learner.has_met(family) and climber.learner.grip_of(family, climber.day)


def _to_review(rng: Random, climber: Climber, own: Strand) -> Iterator[Strand]:
    """Earlier strands, drawn by how weak, how untried and how near they are."""
    stage = climber.stage
    earlier = [
        strand
        for strand in STRANDS[: STRANDS.index(own) if own.stage == stage else None]
        if strand is not own and strand.stage <= stage and (strand.operation or stage <= STAGES[1])
    ]
    weights = {
        strand: (1.05 - climber.learner.grip_of(strand, climber.day) + _UNMET * _unmet(climber, strand))
        / (1 + stage - strand.stage) ** 1.5
        for strand in earlier
    }
    while weights:
        yield (strand := rng.choices(list(weights), list(weights.values()))[0])
        del weights[strand]


def _unmet(climber: Climber, strand: Strand) -> int:
    return sum(not climber.learner.has_met(family) for family in strand.families)


def _with_leg(track: list[Way], facts: Sequence[Way], squares: int) -> list[Way]:
    """With some of the facts as a leg, where their results keep the track rising and leave no leg of one."""
    for wanted in facts:
        for place in _places(track):
            low = track[place - 1].total if place else 0
            high = track[place].total if place < len(track) else max(map(_total, facts))
            leg = [fact for fact in facts if low <= fact.total <= high][:squares]
            if wanted in leg and len(leg) > 1:
                return [*track[:place], *sorted(leg, key=_total), *track[place:]]
    return track


def _places(track: list[Way]) -> Iterator[int]:
    start = 0
    for _, leg in groupby(track, strand_of):
        end = start + len(list(leg))
        yield from (start, *range(start + 2, end - 1))
        start = end
    yield start


def _beside_its_like(track: list[Way], fact: Way) -> list[Way]:
    """In a leg of its own strand. If it fits in none, one of that strand's squares comes twice instead."""
    alike = [place for place, other in enumerate(track) if strand_of(other) is strand_of(fact)]
    for place in (*alike, *(place + 1 for place in alike)):
        longer = [*track[:place], fact, *track[place:]]
        if list(map(_total, longer)) == sorted(map(_total, longer)):
            return longer
    return [*track[: alike[-1] + 1], *track[alike[-1] :]]


def _total(fact: Way) -> int:
    return fact.total
