"""Who a browser is. Tokens are stored only as hashes."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from mathdice.storage.columns import NEVER_REUSE_IDS, Base, now


class SignIn(Base):
    """An adult's browser, a children's device in a class, or a tablet that was handed one game."""

    __tablename__ = "sign_ins"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    token_hash: Mapped[str] = mapped_column(unique=True)
    expires_at: Mapped[datetime | None]
    adult_id: Mapped[int | None] = mapped_column(ForeignKey("adults.id", ondelete="CASCADE"))
    handed_over: Mapped[bool] = mapped_column(default=False)  # the children have the adult's screen
    may_reset_until: Mapped[datetime | None]  # fresh from the owner's link, it needs no old password
    class_id: Mapped[int | None] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"))
    lesson_id: Mapped[int | None] = mapped_column(ForeignKey("lessons.id", ondelete="CASCADE"))  # by its code
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"))
    station: Mapped[int | None]  # the number of a tablet that is paired with its class


class Pairing(Base):
    """A code that pairs tablets with a class, for a short while."""

    __tablename__ = "pairings"

    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True)
    code: Mapped[str]
    expires_at: Mapped[datetime]


class Link(Base):
    """A link that signs a browser in, once: as the adult, or for that adult's game if it names one."""

    __tablename__ = "links"

    token_hash: Mapped[str] = mapped_column(primary_key=True)
    adult_id: Mapped[int] = mapped_column(ForeignKey("adults.id", ondelete="CASCADE"))
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"))
    expires_at: Mapped[datetime]


class Guess(Base):
    """A recent try at a password, PIN or code that has not turned out right."""

    __tablename__ = "guesses"
    __table_args__ = (Index(None, "key_hash"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    key_hash: Mapped[str]
    at: Mapped[datetime] = mapped_column(default=now, index=True)
