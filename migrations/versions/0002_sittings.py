"""Sittings, and passes that followed a hint"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "sittings",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("name_id", sa.Integer(), sa.ForeignKey("children.id", ondelete="SET NULL"), index=True),
        sa.Column("child_id", sa.Integer(), sa.ForeignKey("children.id", ondelete="SET NULL"), index=True),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("disowned", sa.Boolean(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.add_column("actions", sa.Column("sitting_id", sa.Integer()))
    op.add_column(
        "right_passes", sa.Column("hinted", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    for results in ("chances", "right_passes"):
        with op.batch_alter_table(results) as table:
            table.alter_column("child_id", existing_type=sa.Integer(), nullable=True)
            table.add_column(sa.Column("sitting_id", sa.Integer()))
            table.create_index(f"ix_{results}_sitting_id", ["sitting_id"])
    with op.batch_alter_table("places") as table:
        table.add_column(sa.Column("sitting_id", sa.Integer()))
        table.create_foreign_key(
            "fk_places_sitting_id", "sittings", ["sitting_id"], ["id"], ondelete="CASCADE"
        )
