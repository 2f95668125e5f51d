"""Where a game's throws come from."""

import random
from dataclasses import dataclass

from flask import current_app
from sqlalchemy import select

from mathdice.learning.climb import climb_throw
from mathdice.learning.even_race import even_race_throw
from mathdice.learning.history import PastChance
from mathdice.learning.levels import HISTORY_LENGTH, Level, SeatRecord
from mathdice.learning.practice import practice_throw
from mathdice.learning.throws import DiceSource
from mathdice.rules.ways import Dice
from mathdice.services.play import climbs
from mathdice.services.play.players import Player
from mathdice.services.play.tables import Table
from mathdice.services.transaction import Transaction
from mathdice.storage.database import db
from mathdice.storage.results import Chance, read_dice


@dataclass(frozen=True, slots=True)
class Picked:
    dice: Dice
    passed: bool = False  # by a classmate, in a climb


def next_throw(tx: Transaction, table: Table) -> Picked:
    game, rng = table.game, dice_random()
    roller = table.players[game.turn]
    if table.dice_source is DiceSource.FAIR:
        return Picked(fair_dice(game.options.dice))
    if table.dice_source is DiceSource.EVEN:
        records = [SeatRecord(_history(player), player.level or Level.GROWING) for player in table.players]
        return Picked(even_race_throw(rng, game, records))
    if table.climb_id is None:
        return Picked(practice_throw(rng, game, _history(roller), table.focus))
    here = [player.child_id for player in table.players if player.child_id]  # they saw each other's throws
    waiting = climbs.waiting_for(table.climb_id, here) if roller.child_id else {}
    throw = climb_throw(rng, game, _history(roller), list(waiting.values()))
    return Picked(throw.dice, throw.passed is not None and climbs.take(tx, list(waiting)[throw.passed]))


def _history(player: Player) -> list[PastChance]:
    if player.child_id is None:
        return []
    latest = db.session.execute(
        select(Chance.unspent, Chance.number, Chance.outcome, Chance.claim)
        .filter_by(child_id=player.child_id)
        .order_by(Chance.at.desc())
        .limit(HISTORY_LENGTH)
    ).all()
    return [
        PastChance(read_dice(row.unspent), row.number, row.outcome, row.claim) for row in reversed(latest)
    ]


def dice_random() -> random.Random:
    source: random.Random = current_app.config["DICE_RANDOM"]
    return source


def fair_dice(count: int) -> Dice:
    return tuple(dice_random().randint(1, 6) for _ in range(count))
