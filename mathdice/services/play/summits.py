"""What the top of a climb brings. It is for finishing, and never for being right."""

from dataclasses import dataclass

from mathdice.learning.climber import Climber, Steering
from mathdice.learning.ladder import STAGES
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


def come_back_down(tx: Transaction, child_id: int) -> None:
    """From a mountain that somebody else's answers had reached. What was found there stays."""
    child = tx.session.get_one(Child, child_id)
    child.mountain = min(child.mountain, _reached(child))


def _reached(child: Child) -> int:
    """A first guess may be too high, and so counts for nothing."""
    unpinned = Climber(learner_of(child.id), Steering(cap=child.stage_cap))
    return STAGES[0] if unpinned.placing else unpinned.stage


def reach_summit(tx: Transaction, child_id: int) -> Summit:
    child = tx.session.get_one(Child, child_id)
    before, child.mountain = mountain_of(child), max(child.mountain, _reached(child))
    note_play(tx, [child_id], climbs=1)
    new_mountain = mountain_of(child) if mountain_of(child) > before else None
    return Summit(find_next(tx, child), new_mountain, *today_of(child))
