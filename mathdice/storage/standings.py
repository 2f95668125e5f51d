"""Where each child stood after each hour of play. services/play/standings.py works it out from results."""

from datetime import datetime

from sqlalchemy import BigInteger, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from mathdice.rules.record import Json
from mathdice.storage.columns import Base


class Standing(Base):
    """By the hour and not the day, so that it falls within one day in every time zone."""

    __tablename__ = "standings"

    child_id: Mapped[int] = mapped_column(ForeignKey("children.id", ondelete="CASCADE"), primary_key=True)
    hour: Mapped[datetime] = mapped_column(primary_key=True)
    answers: Mapped[int]  # in that hour
    last_at: Mapped[datetime]  # of the last of them, which tells two children's sittings apart
    stage: Mapped[int]
    known: Mapped[int | None]  # facts; none until the child is placed
    by_family: Mapped[Json]  # facts known, by the family's key
    sealed: Mapped[bool] = mapped_column(default=False)  # its games are forgotten, so it is all there is


class Bookmark(Base):
    """How far a child's standings have got, and the learner model there. Deleting it loses nothing."""

    __tablename__ = "bookmarks"

    child_id: Mapped[int] = mapped_column(ForeignKey("children.id", ondelete="CASCADE"), primary_key=True)
    until: Mapped[datetime]
    fingerprint: Mapped[int] = mapped_column(BigInteger)
    learner: Mapped[Json]
