"""The ladder: stages, routes, answers at the top, and what an adult sets in place of a level"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

# Three six-sided dice hold facts of five stages.
_STAGE_OF_THE_FACT = """CASE WHEN fact NOT LIKE '%+%' THEN 1 WHEN fact LIKE '%+%+%' THEN 6
    WHEN number <= 5 THEN 2 WHEN number <= 9 THEN 3 WHEN number = 10 THEN 4 ELSE 7 END"""


def upgrade() -> None:
    op.drop_table("waiting_throws")
    op.rename_table("climbs", "goals")
    op.alter_column("games", "climb_id", new_column_name="goal_id")
    op.add_column("games", sa.Column("routes", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("actions", sa.Column("leg", sa.JSON()))
    for results in ("chances", "right_passes"):
        op.add_column(results, sa.Column("operation", sa.String(32)))
        op.add_column(results, sa.Column("seconds", sa.Double()))
    op.add_column("chances", sa.Column("stage", sa.Integer(), nullable=False, server_default="0"))
    op.execute(sa.text(f"UPDATE chances SET operation = 'add', stage = {_STAGE_OF_THE_FACT}"))
    op.execute("UPDATE right_passes SET operation = 'add'")
    _add_top_answers()
    _steer_in_place_of_levels()


def _add_top_answers() -> None:
    op.create_table(
        "top_answers",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("child_id", sa.Integer(), sa.ForeignKey("children.id", ondelete="CASCADE")),
        sa.Column("sitting_id", sa.Integer(), index=True),
        sa.Column(
            "game_id", sa.Integer(), sa.ForeignKey("games.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("lesson_id", sa.Integer()),
        sa.Column("dice_source", sa.String(32), nullable=False),
        sa.Column("throw", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("operation", sa.String(32)),
        sa.Column("seconds", sa.Double()),
        sa.Column("fact", sa.String(), nullable=False),
        sa.Column("stage", sa.Integer(), nullable=False),
        sa.Column("asked", sa.String(), nullable=False),
        sa.Column("gap", sa.Boolean(), nullable=False),
        sa.Column("typed", sa.String(), nullable=False),
        sa.Column("right", sa.Boolean(), nullable=False),
    )
    op.create_index("ix_top_answers_child_id_at", "top_answers", ["child_id", "at"])


def _steer_in_place_of_levels() -> None:
    for stage in ("head_start", "pinned_stage", "stage_cap"):
        op.add_column("children", sa.Column(stage, sa.Integer()))
    op.add_column("children", sa.Column("focus", sa.String(32)))
    op.add_column("children", sa.Column("focus_until", sa.DateTime()))
    op.execute("UPDATE children SET head_start = 5 WHERE level = 'confident'")
    with op.batch_alter_table("children") as children:
        children.drop_column("level")
        children.drop_column("tap_dice")  # every child's dice can be tapped now
