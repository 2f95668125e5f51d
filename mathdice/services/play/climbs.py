"""The shared side of a class climb."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from sqlalchemy import bindparam, delete, select, update

from mathdice.learning.climb import PassedThrow, climb_options, passed_throw, shared_goal
from mathdice.rules.game import Game
from mathdice.services.play.plans import Setup
from mathdice.services.transaction import Transaction
from mathdice.storage.database import db
from mathdice.storage.games import Climb, WaitingThrow

USUAL_MINUTES = 10
_QUEUE = 40  # the latest throws that a roll looks through
_PROGRESS = select(Climb.squares, Climb.goal).filter_by(id=bindparam("id"))


@dataclass(frozen=True, slots=True)
class Progress:
    squares: int
    goal: int

    @property
    def reached(self) -> bool:
        return self.squares >= self.goal

    @property
    def just_reached(self) -> bool:
        """For long enough that everybody who is climbing sees it."""
        return self.goal <= self.squares <= self.goal * 1.1


def begin_climb(tx: Transaction, class_id: int, setup: Setup, devices: int, minutes: int) -> Setup:
    """The goal goes by devices, because children who share one take turns."""
    climb = Climb(
        class_id=class_id,
        devices=max(devices, 1),
        minutes=minutes,
        goal=shared_goal(max(devices, 1), minutes),
    )
    tx.session.add(climb)
    tx.session.flush()
    return replace(setup, options=climb_options(setup.options), climb_id=climb.id)


def make_room(tx: Transaction, climb_id: int, devices: int) -> None:
    """Raise the goal for latecomers, unless it has been reached."""
    climb = tx.session.get_one(Climb, climb_id)
    if devices > climb.devices and climb.squares < climb.goal:
        climb.devices, climb.goal = devices, shared_goal(devices, climb.minutes)


def progress(climb_id: int | None) -> Progress | None:
    climb = db.session.execute(_PROGRESS, {"id": climb_id}).first() if climb_id else None
    return Progress(*climb) if climb else None


def add_square(tx: Transaction, climb_id: int) -> Progress:
    change = update(Climb).filter_by(id=climb_id).values(squares=Climb.squares + 1)
    return Progress(*tx.session.execute(change.returning(Climb.squares, Climb.goal)).one())


def pass_on(tx: Transaction, climb_id: int, child_id: int, game: Game) -> None:
    if throw := passed_throw(game):
        tx.session.add(
            WaitingThrow(climb_id=climb_id, from_child_id=child_id, dice=throw.dice, numbers=throw.numbers)
        )


def waiting_for(climb_id: int, others_than: Collection[int]) -> dict[int, PassedThrow]:
    """Throws from other screens, by their ids and oldest first."""
    query = select(WaitingThrow.id, WaitingThrow.dice, WaitingThrow.numbers).filter_by(climb_id=climb_id)
    rows = db.session.execute(
        query.where(WaitingThrow.from_child_id.not_in(others_than))
        .order_by(WaitingThrow.id.desc())
        .limit(_QUEUE)
    ).all()
    return {throw_id: PassedThrow(tuple(dice), tuple(numbers)) for throw_id, dice, numbers in reversed(rows)}


def take(tx: Transaction, throw_id: int) -> bool:
    """False if another table has just taken it, as it can on PostgreSQL."""
    return bool(tx.session.connection().execute(delete(WaitingThrow).filter_by(id=throw_id)).rowcount)
