"""Putting children at a lesson's tables. For use inside a writing transaction, with the class locked."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from sqlalchemy import select

from mathdice.rules.actions import Join, Leave
from mathdice.rules.options import MAX_SEATS
from mathdice.rules.record import write_options
from mathdice.services.classroom.leaving import leave_table
from mathdice.services.classroom.lessons import still_shown
from mathdice.services.live.news import announce, sign_in_topic
from mathdice.services.people.animals import free_animal
from mathdice.services.people.classes import children_of
from mathdice.services.people.sign_in import new_token, still_valid
from mathdice.services.play.climbs import make_room
from mathdice.services.play.new_game import add_game, is_new, is_protected, seats_for
from mathdice.services.play.next_game import next_game
from mathdice.services.play.plans import Setup, read_plan
from mathdice.services.play.recording import direct, locked_game
from mathdice.services.play.tables import table_of
from mathdice.storage.database import db
from mathdice.storage.games import Seat, StoredGame
from mathdice.storage.lessons import Lesson, Place
from mathdice.storage.people import Child
from mathdice.storage.sign_ins import SignIn


class TableFullError(Exception):
    """A game has only so many seats, counting those that were left."""


def places_in(lesson_id: int) -> Sequence[Place]:
    query = select(Place).join(SignIn).where(Place.lesson_id == lesson_id, still_valid())
    return db.session.scalars(query.order_by(Place.since)).all()


def by_device(places: Sequence[Place]) -> list[list[Place]]:
    devices = defaultdict(list)
    for place in places:
        devices[place.sign_in_id].append(place)
    return list(devices.values())


def new_table(lesson: Lesson, places: Sequence[Place], setup: Setup, key: str = "") -> None:
    stored = add_game(
        lesson.class_id, key or new_token(), seats_for([place.child_id for place in places]), setup
    )
    add_to_lesson(lesson, stored)
    for place in places:
        point_at(place, stored.id)


def add_to_lesson(lesson: Lesson, stored: StoredGame) -> None:
    taken = set(
        db.session.scalars(
            select(StoredGame.table_number).filter_by(lesson_id=lesson.id).where(still_shown(lesson.id))
        )
    )
    stored.lesson_id, stored.table_number = (
        lesson.id,
        next(number for number in count(1) if number not in taken),
    )


def join_table(stored: StoredGame, places: Sequence[Place]) -> None:
    """Back to their own seats if they have them, and otherwise to new ones at Start."""
    if stored.over:
        stored = locked_game(next_game(table_of(stored)))
    seats = list(db.session.scalars(select(Seat).filter_by(game_id=stored.id).order_by(Seat.number)))
    for place in places:
        own = [seat for seat in seats if seat.child_id == place.child_id]  # two, after a merge
        seat = min(own, key=lambda seat: seat.number in stored.state.away, default=None)
        if seat is None:
            if len(seats) == MAX_SEATS:
                raise TableFullError
            wish = db.session.get_one(Child, place.child_id).animal
            animal = free_animal([seat.animal for seat in seats], wish)
            seat = Seat(game_id=stored.id, number=len(seats), child_id=place.child_id, animal=animal)
            seat.first_game = is_new(seat.child_id)
            seats.append(seat)
            db.session.add(seat)
            if is_protected(seat.child_id, stored.dice_source):
                _protect(stored, seat.number)
        seat.kept = True
        direct(stored, Join(seat.number))
        point_at(place, stored.id)
    here = db.session.scalars(select(Place.child_id).filter_by(game_id=stored.id)).all()
    for seat in seats:
        if seat.child_id not in here:  # absent children are skipped, and their seats wait for them
            direct(stored, Leave(seat.number))


def _protect(stored: StoredGame, new_seat: int) -> None:
    """From the start of the game's record, which changes no replay: the seat has not played yet."""
    options = replace(stored.state.options, protected=stored.state.options.protected | {new_seat})
    stored.state = replace(stored.state, options=options)
    stored.start = {**stored.start, "rules": write_options(options)}


def point_at(place: Place, game_id: int | None) -> None:
    if place.game_id and place.game_id != game_id:
        leave_table(place.child_id, place.game_id)
    place.game_id = game_id
    announce(sign_in_topic(place.sign_in_id))


def arrive(lesson: Lesson, places: Sequence[Place]) -> None:
    """Children on one device come into an open lesson, and are seated if the class has been."""
    others = places_in(lesson.id)
    for place in places:
        place.lesson_id, place.game_id = lesson.id, None
    device = db.session.get_one(SignIn, places[0].sign_in_id)
    device.expires_at = max(device.expires_at or lesson.ends_at, lesson.ends_at)  # a card must see it out
    if lesson.plan is None:
        return
    plan = read_plan(lesson.plan)
    friends = next(
        (place.game_id for place in others if place.sign_in_id == device.id and place.game_id), None
    )
    game_id = (
        friends or _own_table(lesson, places) or _table_with_room(lesson, others, plan.size, len(places))
    )
    if game_id:
        join_table(locked_game(game_id), places)
    else:
        new_table(lesson, places, plan.setup)
    if plan.setup.climb_id:
        make_room(plan.setup.climb_id, len(by_device(places_in(lesson.id))))


def seats_kept_at(game_id: int) -> set[int | None]:
    return set(db.session.scalars(select(Seat.child_id).filter_by(game_id=game_id, kept=True)))


def _own_table(lesson: Lesson, places: Sequence[Place]) -> int | None:
    games = select(StoredGame.id).join(Seat).where(Seat.child_id == places[0].child_id, Seat.kept)
    game_id = db.session.scalar(games.where(StoredGame.lesson_id == lesson.id, ~StoredGame.over))
    return game_id if game_id and {place.child_id for place in places} <= seats_kept_at(game_id) else None


def _table_with_room(lesson: Lesson, others: Sequence[Place], size: int, coming: int) -> int | None:
    # Once nearly all are here, a new table would leave a latecomer alone, so one more may squeeze in.
    if size > 1 and len(others) >= 0.8 * len(children_of(lesson.class_id)):
        size += 1
    crowds = Counter(place.game_id for place in others if place.game_id)
    for game_id in sorted(crowds, key=lambda game_id: (crowds[game_id], -game_id)):
        stored = db.session.get_one(StoredGame, game_id)
        fits = crowds[game_id] + coming <= size and len(stored.state.steps) + coming <= MAX_SEATS
        if fits and not stored.over and stored.focus is None:
            return game_id
    return None
