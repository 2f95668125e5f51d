"""Where the marks of the chart of facts known go. reports/known.html draws them."""

from collections.abc import Mapping
from datetime import date, timedelta
from math import ceil
from typing import NamedTuple

from mathdice.services.reports.growth import Growth, known_by, typical
from mathdice.web.reports.local_days import end_of, monday_of

_LEFT, _RIGHT, _TOP, _BOTTOM = 35, 365, 24, 124  # in a drawing of 400 by 150
_MOST_MARKS = 9


class Mark(NamedTuple):
    x: int
    y: int
    day: date
    facts: int


def growth_chart(growths: Mapping[int, Growth], first: date, last: date) -> list[Mark]:
    """A typical child at the ends of weeks, of those who were placed by each. The scale starts at 0."""
    sunday = monday_of(first) + timedelta(6)
    weeks = ceil((last - sunday).days / 7)
    days = [sunday + timedelta(weeks=n) for n in range(0, weeks, max(ceil(weeks / (_MOST_MARKS - 1)), 1))]
    counts = {
        day: typical([(growths[child].then.facts, one.facts) for child, one in known.items()])[1]
        for day in (*days, last)
        if (known := known_by(growths, end_of(day)))
    }
    if len(counts) < 2:
        return []
    across, up = (_RIGHT - _LEFT) / (len(counts) - 1), (_BOTTOM - _TOP) / max(*counts.values(), 1)
    return [
        Mark(round(_LEFT + place * across), round(_BOTTOM - facts * up), day, facts)
        for place, (day, facts) in enumerate(counts.items())
    ]
