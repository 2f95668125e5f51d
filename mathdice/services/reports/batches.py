"""Reading any number of rows in flat memory."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from sqlalchemy import Row, Select, tuple_

from mathdice.storage.database import db

AnyRow: TypeAlias = "Row[*tuple[Any, ...]]"
AnySelect: TypeAlias = "Select[*tuple[Any, ...]]"

_BATCH = 250  # a few milliseconds' work, so that moves get the interpreter in between


def in_batches(query: AnySelect, after: Sequence[int] = ()) -> Iterator[AnyRow]:
    """In the order of its table's primary key, all of which the query must select."""
    key = [column for column in query.selected_columns if column.primary_key]
    query = query.order_by(*key).limit(_BATCH)
    while rows := read_batch(query.where(tuple_(*key) > tuple(after)) if after else query):
        yield from rows
        after = [rows[-1]._mapping[column] for column in key]


def read_batch(query: AnySelect) -> Sequence[AnyRow]:
    rows = db.session.connection().execute(query).all()
    db.session.close()  # a slow download must not keep a connection or a transaction
    return rows
