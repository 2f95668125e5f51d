"""How each needed number ended for a child. Reports read these, and never replay games."""

from datetime import datetime

from sqlalchemy import JSON, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from mathdice.rules.measures import Outcome
from mathdice.rules.ways import Dice
from mathdice.storage.columns import Base, now
from mathdice.storage.games import DiceSource


def write_dice(dice: Dice) -> str:
    return " ".join(map(str, dice))


def read_dice(text: str) -> Dice:
    return tuple(map(int, text.split()))


class Result(Base):
    __abstract__ = True

    id: Mapped[int] = mapped_column(primary_key=True)
    child_id: Mapped[int] = mapped_column(ForeignKey("children.id", ondelete="CASCADE"))
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), index=True)
    # Copied from the game, which may go on in a later lesson, and so that reports need no join.
    lesson_id: Mapped[int | None]
    dice_source: Mapped[DiceSource]
    throw: Mapped[int]
    at: Mapped[datetime] = mapped_column(default=now)
    dice: Mapped[str]  # as thrown: "1 5 4"
    unspent: Mapped[str]
    number: Mapped[int]
    wrong_tries: Mapped[int]
    typed: Mapped[list[str]] = mapped_column(JSON)  # the wrong tries, then the right sum if there was one


class Chance(Result):
    __tablename__ = "chances"
    __table_args__ = (Index(None, "child_id", "at"),)

    claim: Mapped[bool]
    hinted: Mapped[bool]
    outcome: Mapped[Outcome]


class RightPass(Result):
    """A number that the dice could not make."""

    __tablename__ = "right_passes"
    __table_args__ = (Index(None, "child_id", "at"),)
