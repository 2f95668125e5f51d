"""How many finds to expect in a family, given how the class does otherwise; see docs/methods.md.

Levels are log-odds of a find, so that they can be added.
"""

from collections.abc import Collection, Iterable, Mapping
from math import exp, log, sqrt
from typing import NamedTuple

from mathdice.learning.counts import Part
from mathdice.learning.ladder import Family
from mathdice.learning.tally import Tally

# Only the gaps between these matter: the level of the class comes from its own play.
_USUAL = {dice: log(rate / (1 - rate)) for dice, rate in {1: 0.95, 2: 0.85, 3: 0.70}.items()}
# Standard deviations: between children, of a class's gaps from the usual ones, and a loose one for parts.
_CHILD_SPREAD, _GAP_SPREAD, _PART_SPREAD = 1.0, 0.4, 5.0
_ROUNDS = 8


class Expected(NamedTuple):
    found: float
    spread: float  # the standard deviation of the finds around it


class _Level(NamedTuple):
    value: float
    variance: float


class Expectation:
    """Fits a level to each child and each part, so that it does not matter who met which sums."""

    def __init__(self, parts: Mapping[Part, Mapping[int, Tally]]) -> None:
        self._parts = parts
        self._levels = {part: _Level(0, _PART_SPREAD**2) for part in parts}
        by_child: dict[int, list[tuple[Part, Tally]]] = {}
        for part, tallies in parts.items():
            for child, tally in tallies.items():
                by_child.setdefault(child, []).append((part, tally))
        self._children = dict.fromkeys(by_child, 0.0)
        for _ in range(_ROUNDS):
            for part, level in self._levels.items():
                self._levels[part] = _refit(level.value, _PART_SPREAD, self._rows(part))
            odds = {part: _USUAL[part.dice] + level.value for part, level in self._levels.items()}
            for child, played in by_child.items():
                rows = [(odds[part], tally) for part, tally in played]
                self._children[child] = _refit(self._children[child], _CHILD_SPREAD, rows).value

    def of(self, family: Family, like: Collection[Family]) -> Expected:
        """The family's finds if it went as well as the families `like`, of which one must have chances."""
        found = variance = doubt = 0.0
        for part in self._parts:
            if part.family is family:
                level = self._level_like(like, part.dice)
                mean, noise = _finds(level.value, self._rows(part))
                found += mean
                variance += noise
                doubt += noise * sqrt(level.variance)
        return Expected(found, sqrt(variance + doubt**2))

    def _rows(self, part: Part) -> list[tuple[float, Tally]]:
        usual = _USUAL[part.dice]
        return [(usual + self._children[child], tally) for child, tally in self._parts[part].items()]

    def _level_like(self, like: Collection[Family], dice: int) -> _Level:
        """Sums of as many dice speak directly; the others only across a gap that varies between classes."""
        by_dice: dict[int, list[_Level]] = {}
        for part, level in self._levels.items():
            if part.family in like:
                by_dice.setdefault(part.dice, []).append(level)
        evidence = by_dice.pop(dice, [])
        if by_dice:
            evidence.append(_across_gap(_pool([_across_gap(_pool(levels)) for levels in by_dice.values()])))
        return _pool(evidence)


def _finds(level: float, rows: Iterable[tuple[float, Tally]]) -> tuple[float, float]:
    """The mean and variance of the finds, where each row brings a level of its own to add."""
    mean = variance = 0.0
    for offset, (_, chances) in rows:
        rate = 1 / (1 + exp(-level - offset))
        mean += chances * rate
        variance += chances * rate * (1 - rate)
    return mean, variance


def _refit(level: float, spread: float, rows: list[tuple[float, Tally]]) -> _Level:
    """One step of Newton's method with a normal prior, capped because a full step can overshoot."""
    mean, variance = _finds(level, rows)
    precision = variance + 1 / spread**2
    step = (sum(tally.found for _, tally in rows) - mean - level / spread**2) / precision
    return _Level(level + max(-1, min(1, step)), 1 / precision)


def _pool(levels: list[_Level]) -> _Level:
    precision = sum(1 / level.variance for level in levels)
    return _Level(sum(level.value / level.variance for level in levels) / precision, 1 / precision)


def _across_gap(level: _Level) -> _Level:
    return _Level(level.value, level.variance + _GAP_SPREAD**2)
