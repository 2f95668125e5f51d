"""The teacher seating the class, and adjusting it."""

from collections.abc import Sequence
from statistics import mean

from sqlalchemy import func, select

from mathdice.learning.grouping import into_tables
from mathdice.rules.actions import End
from mathdice.services.classroom.lessons import lock_class, unfinished_games
from mathdice.services.classroom.seats import (
    add_to_lesson,
    by_device,
    join_table,
    new_table,
    places_in,
    point_at,
    seats_kept_at,
)
from mathdice.services.people.sign_in import end_sign_ins
from mathdice.services.play.climbs import begin_climb
from mathdice.services.play.dice import dice_random
from mathdice.services.play.plans import Plan, read_plan, write_plan
from mathdice.services.play.recording import direct, locked_game, touch
from mathdice.services.reports.counting import reports_by_child
from mathdice.services.reports.report import Count
from mathdice.services.reports.scope import Scope
from mathdice.services.transaction import Reach, writing
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.games import DiceSource, StoredGame
from mathdice.storage.lessons import Lesson, Place
from mathdice.storage.sign_ins import SignIn


def kept_games(lesson: Lesson) -> Sequence[int]:
    """The games that the class's last lesson left unfinished, and practice games that are waiting for one."""
    earlier = select(func.max(StoredGame.lesson_id)).filter_by(class_id=lesson.class_id)
    last_lesson = db.session.scalar(earlier.where(StoredGame.lesson_id < lesson.id)) or 0
    waiting = StoredGame.lesson_id.is_(None) & StoredGame.focus.is_not(None)
    games = select(StoredGame.id).filter_by(class_id=lesson.class_id, over=False, climb_id=None)
    kept = games.where(((StoredGame.lesson_id == last_lesson) & (StoredGame.throws > 0)) | waiting)
    return db.session.scalars(kept.order_by(StoredGame.id.desc())).all()


def seat_class(lesson_id: int, plan: Plan, *, by_accuracy: bool, carry_on: bool, climb_minutes: int) -> None:
    # Counted first, as other classes' moves would wait for it inside the transaction.
    accuracy, unknown = _accuracy(lesson_id) if by_accuracy else {}, _with_benefit(Count())
    with writing(Reach.CLASS):
        lesson = _locked_lesson(lesson_id)
        if lesson.plan is not None:  # a double tap
            return
        devices = by_device([place for place in places_in(lesson_id) if place.game_id is None])
        if plan.setup.dice_source is DiceSource.CLIMB:
            plan, carry_on = (
                Plan(begin_climb(lesson.class_id, plan.setup, len(devices), climb_minutes), 1),
                False,
            )
        lesson.plan = write_plan(plan)
        nobody_yet = not devices
        for stored in map(locked_game, kept_games(lesson) if carry_on else ()):
            players = seats_kept_at(stored.id)
            back = [device for device in devices if {place.child_id for place in device} <= players]
            # A child whose friends are all away is better off at a new table than alone at the old one.
            if nobody_yet or sum(map(len, back)) >= min(len(players), 2):
                _carry_on(lesson, stored, [place for device in back for place in device])
                devices = [device for device in devices if device not in back]
        dice_random().shuffle(devices)
        devices.sort(key=lambda device: mean(accuracy.get(place.child_id, unknown) for place in device))
        for places in into_tables(devices, plan.size):
            new_table(lesson, places, plan.setup)


def move_child(lesson_id: int, child_id: int, game_id: int | None) -> None:
    """To that table, or to a new one, along with anybody who shares their device."""
    with writing(Reach.CLASS):
        lesson = _locked_lesson(lesson_id)
        devices = by_device(places_in(lesson_id))
        device = next((device for device in devices if child_id in (p.child_id for p in device)), None)
        if device is None or lesson.plan is None:
            return
        if game_id is None:
            new_table(lesson, device, read_plan(lesson.plan).setup)
        elif (stored := locked_game(game_id)).lesson_id == lesson_id:
            join_table(stored, device)


def seat_afresh(lesson_id: int) -> None:
    """End the lesson's games, so that the class can be seated again."""
    with writing(Reach.CLASS):
        _locked_lesson(lesson_id).plan = None
        for place in places_in(lesson_id):
            point_at(place, None)
        for stored in unfinished_games(lesson_id):
            direct(stored, End())


def _carry_on(lesson: Lesson, stored: StoredGame, places: list[Place]) -> None:
    add_to_lesson(lesson, stored)
    stored.played_at = now()
    touch(stored)
    end_sign_ins(SignIn.game_id == stored.id)  # a tablet that played every seat
    if places:
        join_table(stored, places)


def _locked_lesson(lesson_id: int) -> Lesson:
    lock_class(db.session.scalars(select(Lesson.class_id).filter_by(id=lesson_id)).one())
    return db.session.get_one(Lesson, lesson_id)


def _accuracy(lesson_id: int) -> dict[int, float]:
    here = tuple(place.child_id for place in places_in(lesson_id))
    return {
        child_id: _with_benefit(report.total) for child_id, report in reports_by_child(Scope(here)).items()
    }


def _with_benefit(count: Count) -> float:
    """A few imagined chances put a child with no record in the middle."""
    return (count.found + 3) / (count.chances + 4)
