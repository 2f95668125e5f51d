"""Games with practice dice for some children and one family of facts."""

from collections.abc import Sequence

from sqlalchemy import select

from mathdice.learning.families import Family
from mathdice.learning.grouping import into_tables
from mathdice.learning.throws import DiceSource
from mathdice.services.classroom.lessons import open_lesson_of
from mathdice.services.classroom.seats import devices_in, new_table
from mathdice.services.play.moves import end_game
from mathdice.services.play.new_game import Company, add_game, seats_for, started
from mathdice.services.play.plans import Setup, read_plan
from mathdice.services.play.tables import read_table
from mathdice.services.transaction import Transaction
from mathdice.storage.games import StoredGame

TABLE_SIZE = 4


def practise(tx: Transaction, class_id: int, key: str, child_ids: Sequence[int], family: Family) -> list[int]:
    """Those who are in an open lesson move to new tables. Returns the games that wait for the others."""
    setup = Setup(dice_source=DiceSource.PRACTICE, focus=family)
    lesson = open_lesson_of(class_id)
    climbing = lesson and lesson.plan and read_plan(lesson.plan).setup.climb_id  # which is not broken up
    present = devices_in(lesson) if lesson and not climbing else []
    devices = [device for device in present if any(child.child_id in child_ids for child in device)]
    for number, table in enumerate(into_tables(devices, TABLE_SIZE)):
        if lesson and not started(class_id, f"{key} here {number}"):
            new_table(tx, lesson, table, setup, f"{key} here {number}")
    _drop_unstarted(tx, class_id, key, family)
    here = {child.child_id for device in present for child in device}
    away = [[child_id] for child_id in child_ids if child_id not in here]
    return [
        started(class_id, f"{key} {number}")
        or add_game(tx, class_id, f"{key} {number}", seats_for(ids), setup).id
        for number, ids in enumerate(into_tables(away, TABLE_SIZE))
    ]


def try_practice(tx: Transaction, class_id: int, key: str, family: Family) -> int:
    """A game for the adult alone, as nobody can play for the demo's made-up children."""
    setup = Setup(dice_source=DiceSource.PRACTICE, focus=family)
    return started(class_id, key) or add_game(tx, class_id, key, Company(adult=True).seats(), setup).id


def _drop_unstarted(tx: Transaction, class_id: int, key: str, family: Family) -> None:
    """An earlier press's games give way, so that they do not pile up."""
    waiting = select(StoredGame.id).filter_by(
        class_id=class_id, focus=family, lesson_id=None, throws=0, over=False
    )
    for game_id in tx.session.scalars(waiting.where(~StoredGame.key.startswith(key))).all():
        end_game(tx, read_table(game_id))
