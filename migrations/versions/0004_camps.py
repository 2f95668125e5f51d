"""Finds, days played, and each child's mountain"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    def child() -> sa.Column[int]:
        whose = sa.ForeignKey("children.id", ondelete="CASCADE")
        return sa.Column("child_id", sa.Integer(), whose, primary_key=True, autoincrement=False)

    op.create_table("finds", child(), sa.Column("thing", sa.String(), primary_key=True))
    op.create_table(
        "days_played",
        child(),
        sa.Column("day", sa.Date(), primary_key=True),
        sa.Column("climbs", sa.Integer(), nullable=False),
    )
    op.execute(
        "INSERT INTO days_played (child_id, day, climbs) "
        "SELECT DISTINCT child_id, date(at), 0 FROM chances WHERE child_id IS NOT NULL"
    )
    for table, column, kind, default in (
        ("children", "mountain", sa.Integer, "1"),
        ("children", "wearing", sa.String, ""),
        ("children", "daily_goal", sa.Integer, "2"),
        ("lessons", "quiet", sa.Boolean, sa.false()),
        ("seats", "first_claim", sa.Boolean, sa.false()),
    ):
        op.add_column(table, sa.Column(column, kind, nullable=False, server_default=default))
    op.add_column("games", sa.Column("mountain", sa.Integer()))
    op.add_column("games", sa.Column("summit", sa.JSON()))
