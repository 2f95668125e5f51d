"""The teacher seating the class, and adjusting it."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mean

from sqlalchemy import func, select

from mathdice.learning.grouping import into_tables
from mathdice.services.dice import dice_random
from mathdice.services.figures import figures_by_child
from mathdice.services.lessons import lock_class, unfinished_games
from mathdice.services.plans import Plan, read_plan, write_plan
from mathdice.services.recording import locked_game, touch
from mathdice.services.seats import add_to_lesson, join_table, new_table, places_in, point_at
from mathdice.services.transaction import Reach, writing
from mathdice.storage.database import db
from mathdice.storage.games import Seat, StoredGame
from mathdice.storage.lessons import Lesson, Place


def kept_games(lesson: Lesson) -> int:
    """How many games the class's last lesson left unfinished."""
    unfinished = select(func.count()).where(StoredGame.lesson_id == _last_lesson(lesson), ~StoredGame.over)
    return db.session.scalars(unfinished).one()


def seat_class(lesson_id: int, plan: Plan, *, by_accuracy: bool, carry_on: bool) -> None:
    with writing(Reach.CLASS):
        lesson = _locked_lesson(lesson_id)
        if lesson.plan is not None:  # a double tap
            return
        lesson.plan = write_plan(plan)
        devices = _by_device(places_in(lesson_id))
        for stored in unfinished_games(_last_lesson(lesson)) if carry_on else ():
            add_to_lesson(lesson, stored)
            touch(stored)
            players = set(db.session.scalars(select(Seat.child_id).filter_by(game_id=stored.id)))
            back = [device for device in devices if {place.child_id for place in device} <= players]
            devices = [device for device in devices if device not in back]
            if back:
                join_table(stored, [place for device in back for place in device])
        dice_random().shuffle(devices)
        if by_accuracy:
            _sort_by_accuracy(devices)
        for places in into_tables(devices, plan.size):
            new_table(lesson, places, plan.setup)


def move_child(lesson_id: int, child_id: int, game_id: int | None) -> None:
    """To that table, or to a new one, along with anybody who shares their device."""
    with writing(Reach.CLASS):
        lesson = _locked_lesson(lesson_id)
        devices = _by_device(places_in(lesson_id))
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


def _locked_lesson(lesson_id: int) -> Lesson:
    lock_class(db.session.scalars(select(Lesson.class_id).filter_by(id=lesson_id)).one())
    return db.session.get_one(Lesson, lesson_id)


def _last_lesson(lesson: Lesson) -> int:
    earlier = select(func.max(StoredGame.lesson_id)).filter_by(class_id=lesson.class_id)
    return db.session.scalar(earlier.where(StoredGame.lesson_id < lesson.id)) or 0


def _by_device(places: Sequence[Place]) -> list[list[Place]]:
    devices = defaultdict(list)
    for place in places:
        devices[place.sign_in_id].append(place)
    return list(devices.values())


def _sort_by_accuracy(devices: list[list[Place]]) -> None:
    figures = figures_by_child([place.child_id for device in devices for place in device])
    # A few imagined chances put a child with no record in the middle.
    accuracy = {child_id: (mine.found + 3) / (mine.chances + 4) for child_id, mine in figures.items()}
    devices.sort(key=lambda device: mean(accuracy[place.child_id] for place in device))
