"""Kept groups, and where each child stood after each hour of play"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _child() -> "sa.Column[int]":
    whose = sa.ForeignKey("children.id", ondelete="CASCADE")
    return sa.Column("child_id", sa.Integer(), whose, primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.create_table(
        "small_groups",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("class_id", sa.Integer(), sa.ForeignKey("classes.id", ondelete="CASCADE"), nullable=False),
        sa.Column("family", sa.String(32), nullable=False),
        sqlite_autoincrement=True,
    )
    group = sa.ForeignKey("small_groups.id", ondelete="CASCADE")
    op.create_table("group_members", _child(), sa.Column("group_id", sa.Integer(), group, nullable=False))
    op.create_table(
        "standings",
        _child(),
        sa.Column("hour", sa.DateTime(), primary_key=True),
        sa.Column("answers", sa.Integer(), nullable=False),
        sa.Column("last_at", sa.DateTime(), nullable=False),
        sa.Column("stage", sa.Integer(), nullable=False),
        sa.Column("known", sa.Integer()),
        sa.Column("by_family", sa.JSON(), nullable=False),
        sa.Column("sealed", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "bookmarks",
        _child(),
        sa.Column("until", sa.DateTime(), nullable=False),
        sa.Column("fingerprint", sa.BigInteger(), nullable=False),
        sa.Column("learner", sa.JSON(), nullable=False),
    )
