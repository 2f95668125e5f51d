"""Who played last time, and how, so that nobody need say it again."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Select, select

from mathdice.learning.throws import DiceSource
from mathdice.services.play.new_game import Company
from mathdice.services.play.plans import Setup
from mathdice.services.play.tables import read_table
from mathdice.storage.database import db
from mathdice.storage.games import Seat, SeatKind, StoredGame

IN_A_HOUSE = 4  # children; of more than that, nobody is chosen for a first game


class LastTime(NamedTuple):
    child_ids: Sequence[int] = ()
    company: Company = Company()
    setup: Setup = Setup()


def last_traditional_game(class_id: int) -> LastTime:
    traditional = StoredGame.dice_source.in_([source for source in DiceSource if source.is_random])
    return _latest(select(StoredGame.id).filter_by(class_id=class_id).where(traditional))


def last_race_of(child_id: int) -> LastTime:
    theirs = StoredGame.id.in_(select(Seat.game_id).filter_by(child_id=child_id))
    return _latest(select(StoredGame.id).filter_by(dice_source=DiceSource.RACE).where(theirs))


def _latest(games: Select[int]) -> LastTime:
    game_id = db.session.scalar(
        games.where(StoredGame.lesson_id.is_(None)).order_by(StoredGame.id.desc()).limit(1)
    )
    if game_id is None:
        return LastTime()
    table = read_table(game_id)
    children = dict.fromkeys(
        player.child_id for player in table.players if player.child_id and player.on_roll
    )
    computers = [player.level for player in table.players if player.computer and player.level]
    adult = any(player.kind is SeatKind.ADULT for player in table.players)
    return LastTime(list(children), Company(adult, computers), table.setup)
