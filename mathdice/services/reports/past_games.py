"""A stored game as a record, and played again throw by throw."""

from dataclasses import dataclass

from sqlalchemy import select

from mathdice.rules.engine import apply
from mathdice.rules.game import Answer, Game, Phase
from mathdice.rules.measures import Outcome, outcome
from mathdice.rules.record import Json, read_action, read_start
from mathdice.services.play.reveals import Reveal, read_reveal, was_hinted
from mathdice.services.play.tables import Table
from mathdice.services.reports.scope import CLAIM_LASTS
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.games import StoredAction, StoredGame


@dataclass(frozen=True, slots=True)
class PastThrow:
    game: Game  # as the throw left it
    reveals: tuple[Reveal, ...]

    def outcome_of(self, answer: Answer) -> Outcome | None:
        return outcome(answer, hinted=was_hinted(answer, self.reveals)) if answer.ways else None


def game_record(table: Table) -> Json:
    """As `mathdice replay` reads it: seats, no names and no hints."""
    return {**_start(table), "actions": [action.record for action in _actions(table) if action.verdict]}


def past_throws(table: Table) -> list[PastThrow]:
    game = read_start(_start(table))
    games: dict[int, Game] = {}
    reveals: dict[int, list[Reveal]] = {}
    for action in _actions(table):
        if action.verdict:
            game = games[action.throw] = apply(game, read_action(action.record)).game
        else:
            reveals.setdefault(action.throw, []).append(read_reveal(action.record, action.step))
    return [PastThrow(game, tuple(reveals.get(throw, ()))) for throw, game in games.items() if throw]


def _start(table: Table) -> Json:
    return db.session.execute(select(StoredGame.start).filter_by(id=table.id)).scalar_one()


def _actions(table: Table) -> list[StoredAction]:
    # A throw that is still being claimed is left out, or its ways could be copied.
    last = table.throws - (table.game.phase is Phase.CLAIM and table.played_at > now() - CLAIM_LASTS)
    query = select(StoredAction).where(StoredAction.game_id == table.id, StoredAction.throw <= last)
    return list(db.session.scalars(query.order_by(StoredAction.version)))
