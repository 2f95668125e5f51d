"""All that is stored about one child, and nothing about any other."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from sqlalchemy import Executable, select

from mathdice.services.giving_way import give_way
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.games import Seat, StoredAction, StoredGame
from mathdice.storage.people import Child, SchoolClass

# A card's code signs the child in, and the file is for handing over. The others mean nothing outside.
_LEFT_OUT = {"card_code", "name_key", "child_id", "sign_in_id"}

Row = dict[str, Any]


def export_child(child_id: int) -> str:
    """JSON, with a row to a line."""
    child = select(Child.__table__, SchoolClass.name.label("class_name")).join(SchoolClass)
    parts = {"exported_at": _write(now()), "child": _write(next(_rows(child.where(Child.id == child_id))))}
    # Found from the schema, so that a new table about children cannot be forgotten.
    for name, table in sorted(db.metadata.tables.items()):
        for key in table.foreign_keys:
            if key.references(db.metadata.tables[Child.__tablename__]):
                theirs = select(table).where(key.parent == child_id).order_by(*table.primary_key)
                parts[name] = _listed(_rows(theirs))
    games = select(
        StoredGame.id, StoredGame.played_at, StoredGame.over, StoredGame.start["rules"].label("rules")
    )
    seated = StoredGame.id.in_(select(Seat.game_id).filter_by(child_id=child_id))
    parts["games"] = _listed(_rows(games.where(seated).order_by(StoredGame.id)))
    parts["actions"] = _listed(_actions(child_id))
    return "{\n" + ",\n".join(f'"{name}": {text}' for name, text in parts.items()) + "\n}\n"


def _actions(child_id: int) -> Iterator[Row]:
    columns = (StoredAction.game_id, StoredAction.at, StoredAction.throw, StoredAction.step)
    for game_id, seat in db.session.execute(
        select(Seat.game_id, Seat.number).filter_by(child_id=child_id)
    ).all():
        query = select(*columns, StoredAction.record, StoredAction.verdict).filter_by(game_id=game_id)
        for action in _rows(query.order_by(StoredAction.version)):
            if action["record"].get("seat") == seat:
                yield action


def _rows(query: Executable) -> Iterator[Row]:
    for row in db.session.execute(query.execution_options(yield_per=100)).mappings():
        yield {name: value for name, value in row.items() if name not in _LEFT_OUT}
        give_way()


def _listed(rows: Iterable[Row]) -> str:
    return "[" + ",".join(f"\n  {_write(row)}" for row in rows) + "\n]"


def _write(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=datetime.isoformat)
