"""Saving how a needed number ended for a child. For use inside a writing transaction."""

from mathdice.rules.actions import Action, Say
from mathdice.rules.game import Answer
from mathdice.rules.measures import outcome
from mathdice.services.tables import Table
from mathdice.storage.database import db
from mathdice.storage.results import Chance, RightPass, write_dice


def record_answer(table: Table, answer: Answer, action: Action) -> None:
    child_id = table.players[answer.seat].child_id
    if child_id is None:  # adults and computers count for nothing
        return
    right_sum = [action.text] if answer.found and isinstance(action, Say) else []
    result = {
        "child_id": child_id,
        "game_id": table.id,
        "lesson_id": table.lesson_id,
        "dice_source": table.dice_source,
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
