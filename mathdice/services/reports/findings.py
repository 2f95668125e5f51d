"""What stands out in children's reports: the sums missed, the slips made, and what to teach."""

from collections.abc import Mapping
from dataclasses import dataclass

from mathdice.learning.advice import Evidence, Suggestion, TooLittleData, teach_next
from mathdice.learning.ladder import FACTS, Family
from mathdice.learning.ranking import is_thin, most_missed
from mathdice.learning.slips import Slip
from mathdice.learning.tally import Tally
from mathdice.rules.ways import Way
from mathdice.services.reports.report import Count, Report
from mathdice.services.reports.scope import Scope
from mathdice.services.reports.throws import Thrown, slip_examples

_GOING_WELL = 80  # per cent


@dataclass(frozen=True, slots=True)
class MissedSum:
    ways: tuple[Way, ...]  # its fact first
    count: Count
    by: list[tuple[int, int]]  # (child's id, misses), the most first
    in_claims_by: list[tuple[int, int]]


@dataclass(frozen=True, slots=True)
class SlipKind:
    slip: Slip
    times: int
    examples: list[Thrown]


def advice_for(reports: Mapping[int, Report]) -> tuple[Suggestion, ...] | TooLittleData:
    counts = {(child, fact): count for child, own in reports.items() for fact, count in own.facts.items()}
    picked = {key: count for key, count in counts.items() if count.picked_chances}
    return teach_next(
        Evidence(
            {key: count.fair for key, count in counts.items()},
            {key: count.picked for key, count in picked.items()},
            {key: Tally(count.first_picked_found, 1) for key, count in picked.items()},
            {key: count.on_ladder for key, count in picked.items() if count.on_ladder},
        )
    )


def missed_sums(reports: Mapping[int, Report], whole: Report) -> list[MissedSum]:
    """Every fact with a miss, worst first. Those missed only in claims come last."""
    counts = {fact: whole.facts[fact] for fact in FACTS if fact in whole.facts}
    own = most_missed({fact: (count.missed, count.chances) for fact, count in counts.items()})
    claims = most_missed({fact: (count.claims_missed, count.claims) for fact, count in counts.items()})
    listed = []
    for fact in dict.fromkeys(own + claims):
        others = sorted(way for way in whole.other_ways if (way.total,) == fact)
        met = [(child, report.facts[fact]) for child, report in reports.items() if fact in report.facts]
        by = [(child, count.missed) for child, count in met if count.missed]
        in_claims = [(child, count.claims_missed) for child, count in met if count.claims_missed]
        listed.append(MissedSum((fact, *others), counts[fact], _most_first(by), _most_first(in_claims)))
    return listed


def slip_kinds(scope: Scope, whole: Report) -> list[SlipKind]:
    """The commonest first, but those that show what a child was thinking before those that do not."""
    examples = slip_examples(scope)
    order = sorted(
        whole.slips, key=lambda slip: (slip in (Slip.NO_TRY, Slip.OTHER), -whole.slips[slip], slip)
    )
    return [SlipKind(slip, whole.slips[slip], examples[slip]) for slip in order]


def families_going_well(report: Report) -> dict[Family, Tally]:
    """The best first, each with the count that it was chosen on."""
    well = [
        (family, count)
        for family, count in _tallies(report).items()
        if not is_thin(count.chances) and 100 * count.found >= _GOING_WELL * count.chances
    ]
    return dict(sorted(well, key=lambda pair: (-pair[1].found / pair[1].chances, -pair[1].chances)))


def family_to_practise(report: Report) -> Family | None:
    """One child's games are too few to show an unusual weakness, so this is only the one found least."""
    well = families_going_well(report)
    rest = {
        family: (count.chances - count.found, count.chances)
        for family, count in _tallies(report).items()
        if family not in well and not is_thin(count.chances)
    }
    return next(iter(most_missed(rest)), None)


def _tallies(report: Report) -> dict[Family, Tally]:
    return {family: Tally(count.found, count.chances) for family, count in report.families.items()}


def _most_first(children: list[tuple[int, int]]) -> list[tuple[int, int]]:
    return sorted(children, key=lambda pair: -pair[1])
