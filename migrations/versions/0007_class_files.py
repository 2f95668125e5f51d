"""What tells a class and a child from all others in a class file, and a class that is being opened"""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("classes", sa.Column("opening_until", sa.DateTime()))
    for name in ("classes", "children"):
        op.add_column(name, sa.Column("uid", sa.String(), nullable=False, server_default=""))
        table, connection = sa.table(name, sa.column("id"), sa.column("uid")), op.get_bind()
        for row_id in connection.scalars(sa.select(table.c.id)).all():
            connection.execute(table.update().where(table.c.id == row_id).values(uid=secrets.token_hex(16)))
