"""Where the marks of the chart of facts known go. reports/known.html draws them."""

from collections.abc import Collection
from datetime import date, timedelta
from math import ceil
from typing import NamedTuple

from mathdice.services.reports.growth import known_by, middle
from mathdice.web.reports.local_days import end_of, monday_of

_LEFT, _RIGHT, _TOP, _BOTTOM = 35, 365, 24, 124  # in a drawing of 400 by 150
_MOST_MARKS = 9


class Mark(NamedTuple):
    x: int
    y: int
    day: date
    facts: int


def growth_chart(child_ids: Collection[int], first: date, last: date) -> list[Mark]:
    """The middle child at the ends of weeks, of those who were placed by each. The scale starts at 0."""
    sunday = monday_of(first) + timedelta(6)
    weeks = ceil((last - sunday).days / 7)
    days = [sunday + timedelta(weeks=n) for n in range(0, weeks, max(ceil(weeks / (_MOST_MARKS - 1)), 1))]
    known = {day: known_by(child_ids, end_of(day)).values() for day in (*days, last)}
    counts = {day: middle([one.facts for one in own]) for day, own in known.items() if own}
    if len(counts) < 2:
        return []
    across, up = (_RIGHT - _LEFT) / (len(counts) - 1), (_BOTTOM - _TOP) / max(*counts.values(), 1)
    return [
        Mark(round(_LEFT + place * across), round(_BOTTOM - facts * up), day, facts)
        for place, (day, facts) in enumerate(counts.items())
    ]
