"""A class climb: the goal that many games add to, and the throws that pass between them."""

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from mathdice.storage.columns import NEVER_REUSE_IDS, Base


class Climb(Base):
    __tablename__ = "climbs"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"))
    devices: Mapped[int]
    minutes: Mapped[int]
    goal: Mapped[int]
    squares: Mapped[int] = mapped_column(default=0)


class WaitingThrow(Base):
    __tablename__ = "waiting_throws"

    id: Mapped[int] = mapped_column(primary_key=True)
    climb_id: Mapped[int] = mapped_column(ForeignKey("climbs.id", ondelete="CASCADE"), index=True)
    # Only so that it does not come back to them. No page shows it.
    from_child_id: Mapped[int] = mapped_column(ForeignKey("children.id", ondelete="CASCADE"))
    dice: Mapped[list[int]] = mapped_column(JSON)
    numbers: Mapped[list[int]] = mapped_column(JSON)
