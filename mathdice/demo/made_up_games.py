"""Saving a made-up game as play would have saved it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import insert

from mathdice.demo.made_up_class import MadeUpGame
from mathdice.learning.throws import DiceSource
from mathdice.rules.actions import End, Roll
from mathdice.rules.record import write_action, write_start
from mathdice.services.play.recording import result_of
from mathdice.services.transaction import Transaction
from mathdice.storage.columns import Base
from mathdice.storage.games import Seat, StoredAction, StoredGame
from mathdice.storage.people import Child

_MOVE = timedelta(seconds=4)

Rows = dict[type[Base], list[dict[str, Any]]]


def game_rows(game: MadeUpGame, children: Sequence[Child | None], at: datetime) -> Rows:
    """Its seats, actions and results, as play would have saved them."""
    rows: Rows = defaultdict(list)
    for number, child in enumerate(children):
        rows[Seat].append(
            {"number": number, "child_id": child and child.id, "animal": child.animal if child else "fox"}
        )
    before, throw = game.start, 0
    for version, (action, move) in enumerate(game.moves, 1):
        throw += isinstance(action, Roll)
        when = {"throw": throw, "at": at + version * _MOVE}
        step = None if isinstance(action, End) else before.steps[action.seat]
        done = {"record": write_action(action), "verdict": move.verdict, "step": step}
        rows[StoredAction].append({**when, **done, "version": version, "key": str(version)})
        if move.answer and (child := children[move.answer.seat]):
            result, columns = result_of(move.answer, action, before.throw.dice, hinted=False)
            rows[result].append({**when, **columns, "child_id": child.id})
        before = move.game
    return rows


def save_game(tx: Transaction, game: MadeUpGame, rows: Rows, class_id: int, lesson_id: int, key: str) -> None:
    last = rows[StoredAction][-1]
    copied = {
        "lesson_id": lesson_id,
        "dice_source": DiceSource.PRACTICE if game.practice else DiceSource.FAIR,
    }
    stored = StoredGame(
        **copied,
        class_id=class_id,
        key=key,
        start=write_start(game.start),
        first_place=[],
        state=game.moves[-1][1].game,
        version=last["version"],
        throws=last["throw"],
        over=True,
        played_at=last["at"],
    )
    tx.session.add(stored)
    tx.session.flush()
    for table, values in rows.items():
        shared = {"game_id": stored.id, **({} if table in (Seat, StoredAction) else copied)}
        tx.session.connection().execute(insert(table), [{**row, **shared} for row in values])
