"""Games with practice dice for some children and one family of facts."""

from collections.abc import Sequence

from sqlalchemy import select

from mathdice.learning.families import Family
from mathdice.learning.grouping import into_tables
from mathdice.rules.actions import End
from mathdice.services.classroom.lessons import lock_class, open_lesson_of
from mathdice.services.classroom.seats import by_device, new_table, places_in
from mathdice.services.play.new_game import add_game, seats_for, started
from mathdice.services.play.plans import Setup, read_plan
from mathdice.services.play.recording import direct, locked_game
from mathdice.services.transaction import Reach, writing
from mathdice.storage.database import db
from mathdice.storage.games import DiceSource, StoredGame

TABLE_SIZE = 4


def practise(class_id: int, key: str, child_ids: Sequence[int], family: Family) -> list[int]:
    """Those who are in an open lesson move to new tables. Returns the games that wait for the others."""
    setup = Setup(dice_source=DiceSource.PRACTICE, focus=family)
    with writing(Reach.CLASS):
        lock_class(class_id)
        lesson = open_lesson_of(class_id)
        climbing = lesson and lesson.plan and read_plan(lesson.plan).setup.climb_id  # which is not broken up
        places = places_in(lesson.id) if lesson and not climbing else []
        devices = [d for d in by_device(places) if any(place.child_id in child_ids for place in d)]
        for number, table in enumerate(into_tables(devices, TABLE_SIZE)):
            if lesson and not started(class_id, f"{key} here {number}"):
                new_table(lesson, table, setup, f"{key} here {number}")
        _drop_unstarted(class_id, key, family)
        here = {place.child_id for place in places}
        away = [[child_id] for child_id in child_ids if child_id not in here]
        return [
            started(class_id, f"{key} {number}")
            or add_game(class_id, f"{key} {number}", seats_for(ids), setup).id
            for number, ids in enumerate(into_tables(away, TABLE_SIZE))
        ]


def _drop_unstarted(class_id: int, key: str, family: Family) -> None:
    """An earlier press's games give way, so that they do not pile up."""
    waiting = select(StoredGame.id).filter_by(
        class_id=class_id, focus=family, lesson_id=None, throws=0, over=False
    )
    for game_id in db.session.scalars(waiting.where(~StoredGame.key.startswith(key))).all():
        direct(locked_game(game_id), End())
