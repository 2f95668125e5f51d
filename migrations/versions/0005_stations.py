"""Paired tablets, picture passwords, a lesson's choices and the weekly goal"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    whose = sa.ForeignKey("classes.id", ondelete="CASCADE")
    op.create_table(
        "pairings",
        sa.Column("class_id", sa.Integer(), whose, primary_key=True, autoincrement=False),
        sa.Column("code", sa.String(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
    )
    for column, kind, default in (
        ("picture_passwords", sa.Boolean, sa.false()),
        ("weekly_goal", sa.Integer, "3"),
    ):
        op.add_column("classes", sa.Column(column, kind, nullable=False, server_default=default))
    op.add_column("children", sa.Column("picture_password", sa.String()))
    op.add_column("sign_ins", sa.Column("station", sa.Integer()))
    op.add_column("lessons", sa.Column("choices", sa.JSON()))
