"""Sittings, roster versions, and passes that followed a hint"""

from typing import Any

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
    for column, kind, default in (("deleted", sa.Boolean, sa.false()), ("roster_version", sa.Integer, "0")):
        op.add_column("classes", sa.Column(column, kind, nullable=False, server_default=default))
    op.alter_column("games", "memory", new_column_name="carryover")
    _give_each_place_a_sitting()
    _mark_hinted_passes()


def _give_each_place_a_sitting() -> None:
    def pointing(name: str, target: str, ondelete: str, **options: Any) -> sa.Column[int]:
        return sa.Column(name, sa.Integer(), sa.ForeignKey(f"{target}.id", ondelete=ondelete), **options)

    op.create_table(
        "attendances",
        pointing("child_id", "children", "CASCADE", primary_key=True, autoincrement=False),
        pointing("sign_in_id", "sign_ins", "CASCADE", nullable=False, index=True),
        pointing("sitting_id", "sittings", "CASCADE", nullable=False),
        pointing("lesson_id", "lessons", "SET NULL"),
        pointing("game_id", "games", "SET NULL"),
    )
    op.execute(
        "INSERT INTO sittings (name_id, child_id, started_at, disowned) "
        "SELECT child_id, child_id, since, false FROM places ORDER BY since"
    )
    op.execute(
        "INSERT INTO attendances (child_id, sign_in_id, sitting_id, lesson_id, game_id) "
        "SELECT places.child_id, sign_in_id, sittings.id, lesson_id, game_id "
        "FROM places JOIN sittings ON sittings.child_id = places.child_id"
    )
    op.drop_table("places")


def _mark_hinted_passes() -> None:
    """Every hint was stored, with the seats that saw it and the numbers that it gave away."""
    passes = sa.text(
        "SELECT passes.id, passes.number, seats.number, actions.record FROM right_passes AS passes "
        "JOIN actions ON actions.game_id = passes.game_id AND actions.throw = passes.throw "
        "JOIN seats ON seats.game_id = passes.game_id AND seats.child_id = passes.child_id "
        "WHERE actions.verdict IS NULL"
    ).columns(record=sa.JSON)
    for pass_id, number, seat, hint in op.get_bind().execute(passes).all():
        if seat in hint["seen_by"] and number in hint["numbers"]:
            op.execute(sa.text("UPDATE right_passes SET hinted = true WHERE id = :id").bindparams(id=pass_id))
