"""Saving an action with all that follows from it. For use inside a writing transaction."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.orm.exc import StaleDataError

from mathdice.rules.actions import Action, End, Leave
from mathdice.rules.engine import Move, apply
from mathdice.rules.game import Answer, Phase
from mathdice.rules.record import Json, write_action
from mathdice.rules.verdicts import Verdict
from mathdice.services.live.news import announce, game_topic
from mathdice.services.play.climbs import Progress, add_square, pass_on, progress
from mathdice.services.play.memory import write_memory
from mathdice.services.play.results import record_answer
from mathdice.services.play.reveals import Reveal, write_reveal
from mathdice.services.play.tables import Event, Table, table_of
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.games import StoredAction, StoredGame

_LEFT_AFTER = timedelta(hours=6)  # longer than a lesson can be paused

# Read afresh: on PostgreSQL a move may have changed it since this transaction last looked.
_LOCK = (
    select(StoredGame)
    .filter_by(id=bindparam("id"))
    .with_for_update()
    .execution_options(populate_existing=True)
)
# Plain statements, because the ORM's flush would be a quarter of a move.
_SAVE_GAME = update(StoredGame).filter_by(id=bindparam("game_id"), version=bindparam("version_before"))
_ADD_ACTION = insert(StoredAction)


def locked_game(game_id: int) -> StoredGame:
    return db.session.scalars(_LOCK, {"id": game_id}).one()


def record_action(table: Table, key: str, action: Action) -> Table | None:
    """Apply the action to the locked game that `table` pictures. Returns the new picture; None if refused."""
    move = apply(table.game, action)
    if move.verdict is Verdict.REFUSED:
        return None
    rolled = move.verdict is Verdict.ROLLED
    seat = None if isinstance(action, End) else action.seat
    step = None if seat is None else dict(enumerate(table.game.steps)).get(seat)
    after = replace(
        table,
        version=table.version + 1,
        game=move.game,
        throws=table.throws + rolled,
        played_at=_if_in_play(table.played_at) if isinstance(action, Leave | End) else now(),
        memory=table.memory.after(table.game, action),
        climb=_settle(table, move, move.answer, action) if move.answer else table.climb,
        pressed_by=seat,
        events=(*(() if rolled else table.events), Event(action, move.verdict, step)),
        reveals=() if rolled else table.reveals,
        keys=frozenset({key}) if rolled else table.keys | {key},
    )
    _save(after, key, write_action(action), step, move.verdict)
    return after


def record_reveal(table: Table, key: str, reveal: Reveal) -> Table:
    after = replace(
        table,
        version=table.version + 1,
        played_at=now(),
        pressed_by=reveal.seat,
        reveals=(*table.reveals, reveal),
        keys=table.keys | {key},
    )
    _save(after, key, write_reveal(reveal), reveal.step, None)
    return after


def _settle(table: Table, move: Move, answer: Answer, action: Action) -> Progress | None:
    """Record how a needed number ended. Returns how far the table's climb has got, if it is in one."""
    passed, child_id = table.memory.passed, table.players[answer.seat].child_id
    # A throw passed on by a classmate is known to hold a way, so it counts as a claim.
    record_answer(table, replace(answer, claim=True) if passed else answer, action)
    if table.climb_id and child_id and answer.found:
        return add_square(table.climb_id)
    if table.climb_id and child_id and not passed:
        pass_on(table.climb_id, child_id, move.game)
    return progress(table.climb_id)


def direct(stored: StoredGame, action: Action) -> Table | None:
    """An action that comes from no player's page, and so has no key: the engine refuses a second go."""
    db.session.flush()
    after = record_action(table_of(stored), f"directed {stored.version}", action)
    db.session.refresh(stored)
    announce(game_topic(stored.id))  # who may see the game can have changed too
    return after


def touch(stored: StoredGame) -> None:
    """Have every page of this game drawn again."""
    stored.version += 1
    if not stored.over:
        stored.played_at = _if_in_play(stored.played_at)
    announce(game_topic(stored.id))


def touch_all(game_ids: Iterable[int]) -> None:
    for game_id in sorted(game_ids):  # always in this order, so that two callers cannot deadlock
        touch(locked_game(game_id))


def _if_in_play(played_at: datetime) -> datetime:
    """The wait for a quiet child begins afresh. A game that was left keeps its date, and so its age."""
    return now() if now() - played_at < _LEFT_AFTER else played_at


def _save(after: Table, key: str, record: Json, step: int | None, verdict: Verdict | None) -> None:
    connection = db.session.connection()
    saved = connection.execute(
        _SAVE_GAME,
        {
            "game_id": after.id,
            "version_before": after.version - 1,
            "version": after.version,
            "state": after.game,
            "over": after.game.phase is Phase.OVER,
            "throws": after.throws,
            "memory": write_memory(after.memory),
            "played_at": after.played_at,
        },
    )
    if not saved.rowcount:
        raise StaleDataError(f"Game {after.id} was changed without its lock")
    done = {"key": key, "record": record, "step": step, "verdict": verdict, "at": now()}
    connection.execute(
        _ADD_ACTION, {"game_id": after.id, "version": after.version, "throw": after.throws, **done}
    )
    announce(game_topic(after.id), after)
