"""What the top of a climb brings. It is for finishing, and never for being right."""

from dataclasses import dataclass

from mathdice.learning.climber import Climber, Steering
from mathdice.services.people.camps import Today, find_next, mountain_of, note_play, today_of
from mathdice.services.play.learners import learner_of
from mathdice.services.transaction import Transaction
from mathdice.storage.people import Child


@dataclass(frozen=True, slots=True)
class Summit:
    found: str | None
    new_mountain: int | None
    climbs: int  # today
    goal: int

    @property
    def today(self) -> Today:
        return Today(self.climbs, self.goal)


def reach_summit(tx: Transaction, child_id: int) -> Summit:
    child, learner = tx.session.get_one(Child, child_id), learner_of(child_id)
    before = mountain_of(child)
    unpinned = Climber(learner, Steering(cap=child.stage_cap))
    if not unpinned.placing:  # a first guess may be too high, and a mountain is never taken back
        child.mountain = max(child.mountain, unpinned.stage)
    note_play(tx, [child_id], climbs=1)
    new_mountain = mountain_of(child) if mountain_of(child) > before else None
    return Summit(find_next(tx, child), new_mountain, *today_of(child))
