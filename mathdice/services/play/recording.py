"""Saving an action with all that follows from it. For use inside a writing transaction."""

from dataclasses import replace

from sqlalchemy import bindparam, select

from mathdice.rules.actions import Action, End
from mathdice.rules.engine import Move, apply
from mathdice.rules.game import Answer, Phase
from mathdice.rules.record import Json, write_action
from mathdice.rules.verdicts import Verdict
from mathdice.services.live.news import announce, game_topic
from mathdice.services.play.climbs import Progress, add_square, pass_on, progress
from mathdice.services.play.memory import write_memory
from mathdice.services.play.results import record_answer
from mathdice.services.play.tables import Event, Table, table_of
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.games import StoredAction, StoredGame

# Read afresh: on PostgreSQL a move may have changed it since this transaction last looked.
_LOCK = (
    select(StoredGame)
    .filter_by(id=bindparam("id"))
    .with_for_update()
    .execution_options(populate_existing=True)
)


def locked_game(game_id: int) -> StoredGame:
    return db.session.scalars(_LOCK, {"id": game_id}).one()


def record_action(stored: StoredGame, table: Table, key: str, action: Action) -> Table | None:
    """Apply the action to the game that `table` pictures. Returns the new picture; None if refused."""
    move = apply(table.game, action)
    if move.verdict is Verdict.REFUSED:
        return None
    rolled = move.verdict is Verdict.ROLLED
    stored.state = move.game
    stored.over = move.game.phase is Phase.OVER
    stored.throws += rolled
    memory = table.memory.after(table.game, action)
    stored.memory = write_memory(memory)
    step = None if isinstance(action, End) else dict(enumerate(table.game.steps)).get(action.seat)
    append(stored, key, write_action(action), step, move.verdict)
    climb = _settle(table, move, move.answer, action) if move.answer else table.climb
    after = replace(
        table,
        version=stored.version,
        game=move.game,
        throws=stored.throws,
        played_at=stored.played_at,
        memory=memory,
        climb=climb,
        pressed_by=None if isinstance(action, End) else action.seat,
        events=(*(() if rolled else table.events), Event(action, move.verdict, step)),
        reveals=() if rolled else table.reveals,
        keys=frozenset({key}) if rolled else table.keys | {key},
    )
    announce(game_topic(stored.id), after)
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
    after = record_action(stored, table_of(stored), f"directed {stored.version}", action)
    announce(game_topic(stored.id))  # who may see the game can have changed too
    return after


def touch(stored: StoredGame) -> None:
    """Have every page of this game drawn again."""
    stored.version += 1
    if not stored.over:
        stored.played_at = now()  # the wait for a quiet child begins afresh
    announce(game_topic(stored.id))


def append(stored: StoredGame, key: str, record: Json, step: int | None, verdict: Verdict | None) -> None:
    touch(stored)
    stored.played_at = now()
    db.session.add(
        StoredAction(
            game_id=stored.id,
            version=stored.version,
            key=key,
            throw=stored.throws,
            step=step,
            record=record,
            verdict=verdict,
        )
    )
