"""The legs of a placing climb: up in growing steps while first tries are right, and back when not."""

from random import Random

from mathdice.learning.climber import Climber
from mathdice.learning.ladder import STAGES, stage_of, strands_at
from mathdice.rules.ways import Way

LEG = 2  # squares
_CLEARLY_BEYOND = -1.5  # a margin of about two misses
_LANDINGS = (2, 3, 5, 7, 9, 12)  # among them, the first stage with each sign


def placing_leg(rng: Random, climber: Climber, squares: int) -> list[Way]:
    learner, strands = climber.learner, strands_at(min(_next_stage(rng, climber), climber.highest))
    strand = next((one for one in strands if not any(map(learner.has_met, one.families))), strands[0])
    # Times one, or adding nothing, would say little about the rest of a stage.
    telling = [fact for fact in strand.facts if _is_telling(fact)]
    fresh = [fact for fact in telling if fact not in learner.memories]
    return sorted(
        rng.sample(fresh if len(fresh) >= squares else telling, squares), key=lambda fact: fact.total
    )


def _next_stage(rng: Random, climber: Climber) -> int:
    learner = climber.learner
    passed = max(learner.stage - 1, STAGES[0])
    if not learner.latest:
        return max(climber.steering.head_start or _LANDINGS[0], passed)
    last = learner.latest[-1]
    stage = stage_of(last.fact)
    if last.at_top:
        return max(learner.stage, _LANDINGS[0])
    if not last.right:
        below = max(stage - 1, STAGES[0])
        return below if learner.latest[0].right else min(below, passed)
    if stage >= passed and learner.margin(stage + 1) < _CLEARLY_BEYOND:  # enough of failing at that
        return rng.choice(STAGES[max(passed - 3, min(passed, 2) - 1) : passed])
    landing = next((landing for landing in _LANDINGS if landing > stage), stage)
    return stage + 1 if any(learner.margin(above) < 0 for above in STAGES[stage:landing]) else landing


def _is_telling(fact: Way) -> bool:
    least = 2 if stage_of(fact) > 5 else 1
    return len(fact) != 2 or min(*fact, fact.total) >= least
