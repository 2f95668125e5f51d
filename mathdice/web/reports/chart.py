"""Where the marks of the accuracy chart go. reports/chart.html draws them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from mathdice.learning.ranking import is_thin
from mathdice.learning.tally import Tally
from mathdice.services.reports.timeline import Period

_LEFT, _RIGHT, _TOP, _BOTTOM = 85, 595, 30, 180  # in a drawing of 640 by 215
_MOST_DATES, _MOST_COUNTS = 6, 10  # labels that fit side by side


@dataclass(frozen=True, slots=True)
class Mark:
    x: int
    y: int
    tally: Tally
    thin: bool
    label_y: int | None


@dataclass(frozen=True, slots=True)
class Chart:
    periods: Sequence[Period]
    series: dict[str, list[Mark]]  # "fair" and "picked", if they have any
    dates: list[tuple[int, date]]
    levels: list[tuple[int, int]]  # (y, percentage)


def chart_of(periods: Sequence[Period]) -> Chart:
    """Days of play are evenly spaced, so that a holiday does not squeeze the rest."""
    gaps = len(periods) - 1
    xs = [round(_LEFT + (_RIGHT - _LEFT) * (place / gaps if gaps else 0.5)) for place in range(len(periods))]
    series: dict[str, list[Mark]] = {}
    for x, period in zip(xs, periods, strict=True):
        both = {"fair": period.fair, "picked": period.picked}
        ys = {kind: _y(tally.found / tally.chances) for kind, tally in both.items() if tally.chances}
        for kind, y in ys.items():
            # Of two close marks, the lower has its count underneath.
            under = kind == max(ys, key=ys.__getitem__) and len(ys) > 1 and y - min(ys.values()) < 30
            label_y = None if len(periods) > _MOST_COUNTS else y + 21 if under else y - 12
            series.setdefault(kind, []).append(Mark(x, y, both[kind], is_thin(both[kind].chances), label_y))
    dates = [(x, period.first) for x, period in zip(xs, periods, strict=True)]
    levels = [(_y(share / 100), share) for share in (0, 50, 100)]
    return Chart(periods, series, dates[:: max(gaps, 0) // _MOST_DATES + 1], levels)


def _y(share: float) -> int:
    return round(_BOTTOM - (_BOTTOM - _TOP) * share)
