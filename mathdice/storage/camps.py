"""What a child has to show for playing. It outlasts their games, since there is to be nothing to lose."""

from datetime import date

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from mathdice.storage.columns import Base


class Found(Base):
    __tablename__ = "finds"

    child_id: Mapped[int] = mapped_column(ForeignKey("children.id", ondelete="CASCADE"), primary_key=True)
    thing: Mapped[str] = mapped_column(primary_key=True)


class DayPlayed(Base):
    __tablename__ = "days_played"

    child_id: Mapped[int] = mapped_column(ForeignKey("children.id", ondelete="CASCADE"), primary_key=True)
    day: Mapped[date] = mapped_column(primary_key=True)  # by the server's clock
    climbs: Mapped[int] = mapped_column(default=0)  # that reached the top
