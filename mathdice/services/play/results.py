"""Saving how a needed number ended for a child. For use inside a writing transaction."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Insert, insert

from mathdice.learning.facts import attributed_way
from mathdice.learning.slips import slips_of
from mathdice.rules.actions import Action, Say
from mathdice.rules.game import Answer
from mathdice.rules.measures import outcome
from mathdice.rules.ways import Dice, write_way
from mathdice.services.play.reveals import Reveal
from mathdice.services.play.tables import Table
from mathdice.storage.database import db
from mathdice.storage.results import Chance, Result, RightPass, write_dice

_ADD: dict[type[Result], Insert] = {result: insert(result) for result in (Chance, RightPass)}


def record_answer(table: Table, answer: Answer, action: Action) -> None:
    child_id = table.players[answer.seat].child_id
    if child_id is None:  # adults and computers count for nothing
        return
    hinted = was_hinted(answer, table.reveals)
    result, columns = result_of(answer, action, table.game.throw.dice, hinted=hinted)
    columns |= {
        "child_id": child_id,
        "game_id": table.id,
        "lesson_id": table.lesson_id,
        "dice_source": table.dice_source,
        "throw": table.throws,
    }
    db.session.connection().execute(_ADD[result], columns)


def was_hinted(answer: Answer, reveals: Iterable[Reveal]) -> bool:
    return any(answer.seat in shown.seen_by and answer.number in shown.numbers for shown in reveals)


def result_of(
    answer: Answer, action: Action, dice: Dice, *, hinted: bool
) -> tuple[type[Result], dict[str, Any]]:
    """The table that the answer belongs in, and the columns that say what happened."""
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
