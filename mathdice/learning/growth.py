"""When a change in the facts that a child knows can be told from noise; docs/methods.md measures it."""

from enum import StrEnum

from mathdice.learning.ladder import STAGES, facts_at

ENOUGH_ANSWERS = 30  # between the two counts: two climbs
_NOISE, _LEAST_NOISE = 0.25, 7  # of the facts up to the child's stage; facts


class Change(StrEnum):
    TOO_LITTLE_PLAY = "too_little_play"
    UNCLEAR = "unclear"
    MORE = "more"
    FEWER = "fewer"


def noise_at(stage: int) -> int:
    """Higher up, more of the count is judged and not asked, and a stage holds more facts."""
    return max(round(_NOISE * sum(len(facts_at(below)) for below in STAGES[:stage])), _LEAST_NOISE)


def change_between(then: int, now: int, first_stage: int, answers: int) -> Change:
    if answers < ENOUGH_ANSWERS:
        return Change.TOO_LITTLE_PLAY
    if abs(now - then) <= noise_at(first_stage):
        return Change.UNCLEAR
    return Change.MORE if now > then else Change.FEWER
