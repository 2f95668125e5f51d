"""Whom to teach what: a few small groups, for those who need it most; see docs/methods.md."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mathdice.learning.counts import Counts, Tallies
from mathdice.learning.expectation import shortfall
from mathdice.learning.ladder import STAGES, Family
from mathdice.learning.ranking import most_missed
from mathdice.learning.tally import Tally
from mathdice.rules.ways import Way

MOST_GROUPS, GROUP_SIZE = 5, 5
ENOUGH_CHANCES = 10  # for a child's accuracy to say anything
_FINE, _STRUGGLING = 0.85, 0.65  # accuracies
_WEAK = 0.75  # of a child's chances in a family
_FEWEST_NAMED = 6  # where so many need it; otherwise half of those who have played
_FACTS_TO_TEACH = 3
_DOUBT = 3  # chances, all found, that are added to a child's own in a family
# A child joins a group whose family is half as pressing as their worst; or a quarter, if no more can begin.
_NEARLY, _AT_A_PINCH = 0.5, 0.25


class Evidence(NamedTuple):
    """From the children's own throws."""

    tallies: Tallies
    firsts: Tallies  # the same, but of picked dice only each child's first chance at each fact
    stages: Mapping[int, int]  # of the children who have one


class Suggestion(NamedTuple):
    family: Family
    child_ids: tuple[int, ...]  # the neediest first


class Advice(NamedTuple):
    groups: list[Suggestion]
    need: dict[int, Tally]  # every child with enough chances, the lowest accuracy first
    left_over: list[int]  # who are struggling, and for whom there was no room


def advise(evidence: Evidence, kept: Sequence[Suggestion] = ()) -> Advice:
    """Children are named strictly in order of need, so naming stops at the first who fits in no group."""
    counts, room = Counts(evidence.tallies), MOST_GROUPS - len(kept)
    taken, taught = {child for one in kept for child in one.child_ids}, {one.family for one in kept}
    played = {
        one: own for one, own in counts.by_child(counts.families).items() if own.chances >= ENOUGH_CHANCES
    }
    need = dict(sorted(played.items(), key=lambda pair: _rate(pair[1])))
    needy = [child for child, own in need.items() if _rate(own) < _FINE and child not in taken]
    pressing = _pressing(evidence, counts, needy)
    groups: dict[Family, list[int]] = {}
    for child in needy[: max(len(need) // 2, _FEWEST_NAMED)]:
        own = {family: score for family, score in pressing[child].items() if family not in taught}
        if not own:  # the teacher has left them out of the group for it
            continue
        if not (family := _group_for(own, groups, room)):
            break
        groups.setdefault(family, []).append(child)
    left = [child for child in needy if not any(child in group for group in groups.values())]
    return Advice(
        [Suggestion(family, tuple(children)) for family, children in groups.items()],
        need,
        [child for child in left if _rate(need[child]) < _STRUGGLING],
    )


def facts_to_teach(family: Family, tallies: Mapping[Way, Tally]) -> tuple[Way, ...]:
    """The most missed, made up with others of the family that have no 0 or 1 in them, if it can."""
    others = sorted(family.facts, key=lambda fact: -min(*fact, fact.total))
    missed = most_missed({fact: (own.not_found, own.chances) for fact, own in tallies.items()})
    facts = dict.fromkeys([*(fact for fact in missed if fact in family.facts), *others])
    return tuple(facts)[:_FACTS_TO_TEACH]


def _pressing(evidence: Evidence, counts: Counts, needy: Sequence[int]) -> dict[int, dict[Family, float]]:
    """For each child, how much each family that they missed calls for teaching."""
    firsts = Counts(evidence.firsts)
    missed: dict[int, dict[Family, float]] = {child: {} for child in needy}
    weak: dict[int, dict[Family, float]] = {child: {} for child in needy}
    for family in counts.families:
        weight = _class_weight(firsts, family)
        for child, own in counts.by_child([family]).items():
            if child in missed and own.not_found:
                missed[child][family] = weight * own.not_found / (own.chances + _DOUBT)
                # Placing asks for a little more than a child is ready to be taught.
                ready = (
                    family.stage <= evidence.stages.get(child, STAGES[-1]) or own.chances >= ENOUGH_CHANCES
                )
                if ready and _rate(own) <= _WEAK:
                    weak[child][family] = missed[child][family]
    return {child: weak[child] or missed[child] for child in needy}


def _class_weight(firsts: Counts, family: Family) -> float:
    """One child's few chances seldom single out a family, so what the whole class finds hard counts more."""
    own = firsts.of([family])
    alike = firsts.by_child(other for other in firsts.families if other is not family)
    unusual = max(shortfall(firsts.by_child([family]), alike).deviations, 0)
    return (own.not_found + 1) / (own.chances + 10) * (1 + unusual)


def _group_for(
    pressing: Mapping[Family, float], groups: Mapping[Family, Sequence[int]], room: int
) -> Family | None:
    ranked = sorted(pressing, key=lambda family: -pressing[family])
    joining = next((one for one in ranked if 0 < len(groups.get(one, ())) < GROUP_SIZE), None)
    new = next((one for one in ranked if one not in groups), None) if len(groups) < room else None
    if joining and pressing[joining] >= (
        _NEARLY * pressing[new] if new else _AT_A_PINCH * pressing[ranked[0]]
    ):
        return joining
    return new


def _rate(tally: Tally) -> float:
    return tally.found / tally.chances
