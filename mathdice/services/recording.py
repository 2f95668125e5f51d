"""Saving an action with all that follows from it. For use inside a writing transaction."""

from sqlalchemy import select

from mathdice.rules.actions import Action, End, Say
from mathdice.rules.engine import apply
from mathdice.rules.game import Answer, Phase
from mathdice.rules.measures import outcome
from mathdice.rules.record import Json, write_action
from mathdice.rules.verdicts import Verdict
from mathdice.services.tables import Table
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.games import StoredAction, StoredGame
from mathdice.storage.results import Chance, RightPass, write_dice


def locked_game(game_id: int) -> StoredGame:
    return db.session.get_one(StoredGame, game_id, with_for_update=True)


def already_done(game_id: int, key: str) -> bool:
    return db.session.scalar(select(StoredAction.version).filter_by(game_id=game_id, key=key)) is not None


def record_action(stored: StoredGame, table: Table, key: str, action: Action) -> Verdict:
    """Apply the action to the game, of which `table` is the present picture."""
    move = apply(table.game, action)
    if move.verdict is Verdict.REFUSED:
        return move.verdict
    stored.state = move.game
    stored.over = move.game.phase is Phase.OVER
    stored.throws += move.verdict is Verdict.ROLLED
    step = None if isinstance(action, End) else dict(enumerate(table.game.steps)).get(action.seat)
    append(stored, key, write_action(action), step, move.verdict)
    if move.answer:
        _record_answer(table, move.answer, action)
    return move.verdict


def append(stored: StoredGame, key: str, record: Json, step: int | None, verdict: Verdict | None) -> None:
    stored.version += 1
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


def _record_answer(table: Table, answer: Answer, action: Action) -> None:
    child_id = table.players[answer.seat].child_id
    if child_id is None:  # adults and computers count for nothing
        return
    right_sum = [action.text] if answer.found and isinstance(action, Say) else []
    result = {
        "child_id": child_id,
        "game_id": table.id,
        "throw": table.throws,
        "dice": write_dice(table.game.throw.dice),
        "unspent": write_dice(answer.unspent),
        "number": answer.number,
        "wrong_tries": len(answer.wrong_tries),
        "typed": [*answer.wrong_tries, *right_sum],
    }
    if not answer.ways:
        db.session.add(RightPass(**result))
        return
    hinted = any(answer.seat in shown.seen_by and answer.number in shown.numbers for shown in table.reveals)
    db.session.add(
        Chance(**result, claim=answer.claim, hinted=hinted, outcome=outcome(answer, hinted=hinted))
    )
