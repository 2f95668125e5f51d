"""The one path that saves a game: its state, the action, and how a needed number ended."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from sqlalchemy import Insert, bindparam, insert, update

from mathdice.learning.facts import attributed_way
from mathdice.learning.slips import slips_of
from mathdice.rules.actions import Action, End, Leave, Say
from mathdice.rules.engine import Move, apply
from mathdice.rules.game import Answer
from mathdice.rules.measures import outcome
from mathdice.rules.record import Json, write_action
from mathdice.rules.verdicts import Verdict
from mathdice.rules.ways import Dice, write_way
from mathdice.services.live.broadcast import Moved
from mathdice.services.play.carryover import write_carryover
from mathdice.services.play.climbs import Progress, add_square, pass_on
from mathdice.services.play.snapshots import snapshots
from mathdice.services.play.tables import Event, Reveal, Table, was_hinted, write_reveal
from mathdice.services.transaction import Transaction
from mathdice.storage.columns import now
from mathdice.storage.games import StoredAction, StoredGame
from mathdice.storage.results import Chance, Result, RightPass, write_dice

_LEFT_AFTER = timedelta(hours=6)  # longer than a lesson can be paused

# Plain statements, because the ORM's flush would be a quarter of a move.
_SAVE_GAME = update(StoredGame).filter_by(id=bindparam("game_id"))
_ADD_ACTION = insert(StoredAction)
_ADD_RESULT: dict[type[Result], Insert] = {result: insert(result) for result in (Chance, RightPass)}


class TooLateError(Exception):
    """The throw or number that the page showed has gone. Nothing was changed."""


@dataclass(frozen=True, slots=True)
class Sender:
    key: str  # an idempotency key: the same press sent twice has the same one
    sitting_id: int | None = None  # none at an adult's screen


def record_action(tx: Transaction, table: Table, action: Action, sender: Sender) -> Table:
    """Returns the table as the action leaves it. Raises TooLateError if the rules refuse it."""
    move = apply(table.game, action)
    if move.verdict is Verdict.REFUSED:
        raise TooLateError
    rolled = move.verdict is Verdict.ROLLED
    seat = None if isinstance(action, End) else action.seat
    step = None if seat is None else dict(enumerate(table.game.steps)).get(seat)
    after = replace(
        table,
        version=table.version + 1,
        game=move.game,
        throws=table.throws + rolled,
        played_at=_if_in_play(table.played_at) if isinstance(action, Leave | End) else now(),
        carryover=table.carryover.after(table.game, action),
        climb=_settle(tx, table, move, move.answer, action, sender) if move.answer else table.climb,
        events=(*(() if rolled else table.events), Event(action, move.verdict, step)),
        reveals=() if rolled else table.reveals,
        keys=frozenset({sender.key}) if rolled else table.keys | {sender.key},
    )
    return _save(tx, after, sender, write_action(action), step, move.verdict)


def record_if_allowed(tx: Transaction, table: Table, action: Action) -> Table:
    """For leaving, joining and ending, which need no key: the rules refuse a second go."""
    if apply(table.game, action).verdict is Verdict.REFUSED:
        return table
    return record_action(tx, table, action, Sender(f"version {table.version}"))


def record_reveal(tx: Transaction, table: Table, reveal: Reveal, sender: Sender) -> Table:
    after = replace(
        table,
        version=table.version + 1,
        played_at=now(),
        reveals=(*table.reveals, reveal),
        keys=table.keys | {sender.key},
    )
    return _save(tx, after, sender, write_reveal(reveal), reveal.step, None)


def result_of(
    answer: Answer, action: Action, dice: Dice, *, hinted: bool
) -> tuple[type[Result], dict[str, Any]]:
    """The kind of row that the answer makes, and the columns that say what happened."""
    right_sum = [action.text] if answer.found and isinstance(action, Say) else []
    slips = slips_of(answer.wrong_tries, dice, answer.unspent, answer.number, missed=answer.missed)
    columns = {
        "dice": write_dice(dice),
        "unspent": write_dice(answer.unspent),
        "number": answer.number,
        "wrong_tries": len(answer.wrong_tries),
        "typed": [*answer.wrong_tries, *right_sum],
        "slips": " ".join(slips),
        "hinted": hinted,
    }
    if not answer.ways:
        return RightPass, columns
    return Chance, {
        **columns,
        "fact": write_way(attributed_way(answer.unspent, answer.number)),
        "claim": answer.claim,
        "outcome": outcome(answer, hinted=hinted),
    }


def _settle(
    tx: Transaction, table: Table, move: Move, answer: Answer, action: Action, sender: Sender
) -> Progress | None:
    """Record how a needed number ended. Returns how far the table's climb has got, if it is in one."""
    player, passed = table.players[answer.seat], table.carryover.passed
    if not (player.child_id and player.on_roll):  # adults and computers count for nothing
        return table.climb
    # A throw passed on by a classmate is known to hold a way, so it counts as a claim.
    counted = replace(answer, claim=True) if passed else answer
    result, columns = result_of(
        counted, action, move.game.throw.dice, hinted=was_hinted(answer, table.reveals)
    )
    columns |= {"child_id": player.child_id, "sitting_id": sender.sitting_id, "throw": table.throws}
    columns |= {"game_id": table.id, "lesson_id": table.lesson_id, "dice_source": table.dice_source}
    tx.session.connection().execute(_ADD_RESULT[result], columns)
    if table.climb_id and answer.found:
        return add_square(tx, table.climb_id)
    if table.climb_id and not passed:
        pass_on(tx, table.climb_id, player.child_id, move.game)
    return table.climb


def _if_in_play(played_at: datetime) -> datetime:
    """The wait for a quiet child begins afresh. A game that was left keeps its date, and so its age."""
    return now() if now() - played_at < _LEFT_AFTER else played_at


def _save(
    tx: Transaction, after: Table, sender: Sender, record: Json, step: int | None, verdict: Verdict | None
) -> Table:
    game = {"game_id": after.id, "version": after.version}
    state = {"state": after.game, "over": after.over, "throws": after.throws, "played_at": after.played_at}
    sent = {"key": sender.key, "sitting_id": sender.sitting_id, "at": now()}
    action = {"throw": after.throws, "record": record, "step": step, "verdict": verdict}
    connection = tx.session.connection()
    # The action's primary key holds the version, so a save from a stale snapshot fails.
    connection.execute(_ADD_ACTION, game | sent | action)
    connection.execute(_SAVE_GAME, game | state | {"carryover": write_carryover(after.carryover)})
    tx.changes.add(Moved(after.class_id, after.id, after.version))
    if tx.is_move:
        tx.after_commit.append(partial(snapshots().put, after))
    return after
