"""The small groups that a teacher has kept."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from mathdice.learning.ladder import Family
from mathdice.storage.columns import NEVER_REUSE_IDS, Base


class Group(Base):
    __tablename__ = "small_groups"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"))
    family: Mapped[Family]  # what it is to be taught


class Member(Base):
    """A child is in one group at most."""

    __tablename__ = "group_members"

    child_id: Mapped[int] = mapped_column(ForeignKey("children.id", ondelete="CASCADE"), primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("small_groups.id", ondelete="CASCADE"))
