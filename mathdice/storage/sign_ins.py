"""Who a browser is. Tokens are stored only as hashes."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from mathdice.storage.columns import NEVER_REUSE_IDS, Base


class SignIn(Base):
    __tablename__ = "sign_ins"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    token_hash: Mapped[str] = mapped_column(unique=True)
    adult_id: Mapped[int | None] = mapped_column(ForeignKey("adults.id", ondelete="CASCADE"))
    handed_over: Mapped[bool] = mapped_column(default=False)  # the children have the screen


class Link(Base):
    """A link that signs a browser in, once."""

    __tablename__ = "links"

    token_hash: Mapped[str] = mapped_column(primary_key=True)
    adult_id: Mapped[int | None] = mapped_column(ForeignKey("adults.id", ondelete="CASCADE"))
    expires_at: Mapped[datetime]
