"""Copying every table from SQLite to PostgreSQL."""

from sqlalchemy import Connection, Table, func, insert, select, text

from mathdice.storage.database import db

_ROWS_AT_ONCE = 2000


def count_rows(connection: Connection) -> dict[str, int]:
    return {
        table.name: connection.scalars(select(func.count()).select_from(table)).one()
        for table in db.metadata.sorted_tables
    }


def copy_tables(source: Connection, target: Connection) -> None:
    for table in db.metadata.sorted_tables:  # each after those that it points at
        for rows in source.execute(select(table)).mappings().partitions(_ROWS_AT_ONCE):
            target.execute(insert(table), [dict(row) for row in rows])
        _carry_on_numbering(source, target, table)


def _carry_on_numbering(source: Connection, target: Connection, table: Table) -> None:
    if (column := table.autoincrement_column) is None:
        return
    # Past deleted rows too, whose ids must not come back as somebody else's.
    given = source.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :name"), {"name": table.name})
    last = max(given or 0, source.scalar(select(func.max(column))) or 0)
    sequence = func.pg_get_serial_sequence(table.name, column.name)
    target.execute(select(func.setval(sequence, last + 1, False)))
