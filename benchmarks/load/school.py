"""The made-up school in the database: before a run, and after it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from random import Random
from typing import Any

from sqlalchemy import ColumnElement, func, insert, literal, select

from benchmarks.load.tally import Move
from benchmarks.parts.classroom import TABLE_SIZE
from mathdice.features.games.climbers import climber_at
from mathdice.features.games.learners import catch_up, day_of
from mathdice.features.games.plans import CLIMB, Setup
from mathdice.features.games.saving import Sender, play, save
from mathdice.features.games.starting import Company, start_own_game
from mathdice.features.games.tables import read_table
from mathdice.learning.ladder import FACTS
from mathdice.learning.made_up import MadeUpChild, child_at
from mathdice.learning.throws import DiceSource
from mathdice.play.climb import begin
from mathdice.play.climbing import Ascent, Begin, Climbing
from mathdice.play.events import RefusedError
from mathdice.play.made_up_play import command_for
from mathdice.play.race import Throw
from mathdice.play.step import step
from mathdice.storage.columns import now
from mathdice.storage.database import db
from mathdice.storage.games import StoredAction, StoredGame
from mathdice.storage.results import Chance
from mathdice.storage.transaction import transaction

CLASS_SIZE = 30
GAMES_EACH = 6  # the usual history: three weeks, at two games a week
_RECORDED_AS = {"roll": "roll", "check": "say", "no_way": "pass"}


def stored_actions() -> int:
    return db.session.scalars(select(func.count()).select_from(StoredAction)).one()


def lost_moves(acknowledged: Sequence[Move]) -> int:
    """Count those that are not stored, by the same seat and at the same place in their game."""
    first = min((move.game_id for move in acknowledged), default=0)
    actions = select(StoredAction.game_id, StoredAction.version, StoredAction.record)
    stored = {
        (game, version, record.get("seat"), name)
        for game, version, record in db.session.execute(actions.where(StoredAction.game_id >= first))
        for name in record
    }
    # A climb logs no actions. Each press raises its version, in the transaction that saves its result.
    climbs = select(StoredGame.id, StoredGame.version).filter_by(dice_source=DiceSource.LADDER)
    versions = dict(db.session.execute(climbs.where(StoredGame.id >= first)).all())
    return sum(
        versions[move.game_id] < move.version
        if move.game_id in versions
        else (move.game_id, move.version, move.seat, _RECORDED_AS[move.button]) not in stored
        for move in acknowledged
    )


def add_history(classes: dict[int, list[int]], games_each: int, days_climbed: int = 0) -> None:
    """Play one game for real, and copy it for every table and day."""
    first_class, first_ids = next(iter(classes.items()))
    if days_climbed:
        _copy_climbs(first_class, classes, days_climbed)
    if not games_each:
        return
    model = _play_a_game(first_class, first_ids[:TABLE_SIZE])
    for day in range(games_each):
        with transaction():
            for class_id, child_ids in classes.items():
                for start in range(0, len(child_ids) - TABLE_SIZE + 1, TABLE_SIZE):
                    _copy_game(model, class_id, child_ids[start] - first_ids[0], days_ago=games_each - day)


def _play_a_game(class_id: int, child_ids: Sequence[int]) -> int:
    with transaction() as tx:
        game_id = start_own_game(tx, class_id, "history", child_ids, Company(), Setup())
        random, table, child = Random(1), read_table(game_id), MadeUpChild(set(FACTS), slips=0.2, guesses=0)
        while not table.over:
            seat, game = min(table.play.waiting_for), table.race.game
            with suppress(RefusedError):  # the same wrong sum twice running
                table = play(tx, table, child.act(random, game, seat) if game.look(seat) else Throw(seat))
    return table.id


def _copy_game(model: int, class_id: int, child_offset: int, days_ago: int) -> None:
    games, when = db.metadata.tables[StoredGame.__tablename__], now() - timedelta(days=days_ago)
    row = dict(db.session.execute(select(games).filter_by(id=model)).mappings().one())
    del row["id"]
    row |= {"class_id": class_id, "key": f"history {child_offset} {days_ago}", "played_at": when}
    game_id = db.session.connection().scalar(insert(games).values(row).returning(games.c.id))
    for table in db.metadata.sorted_tables:
        if "game_id" in table.c:
            columns: dict[str, ColumnElement[Any]] = {c.name: c for c in table.c if c.name != "id"}
            columns["game_id"] = literal(game_id)
            if "child_id" in columns:
                columns["child_id"] = table.c.child_id + child_offset
            if "at" in columns:
                columns["at"] = literal(when, table.c.at.type)
            rows = select(*columns.values()).where(table.c.game_id == model)
            db.session.execute(insert(table).from_select(list(columns), rows))


def _copy_climbs(class_id: int, classes: dict[int, list[int]], days: int) -> None:
    """Let one child climb for real, and give every other child a copy, checkpoint and all."""
    model = classes[class_id][0]
    child, random = child_at(Random(1), 3), Random(1)
    for number in range(2 * days):
        at = now() - timedelta(days=days - number // 2)
        with transaction() as tx:
            game = read_table(start_own_game(tx, class_id, f"climb {number}", [model], Company(), CLIMB))
            planned = begin(replace(climber_at(game.players, 0), day=day_of(at)), random)
            state, events = step(game.play, Begin(0, Ascent(climb=planned)), random)
            while isinstance(state, Climbing) and (climb := state.ascents[0].climb) and not state.over:
                state, more = step(state, command_for(child, climb, random), random)
                events += more
            save(tx, game, state, events, Sender(), at)
    catch_up()
    games = db.session.scalars(select(func.max(StoredGame.id))).one()
    others = [(own_class, child) for own_class, ids in classes.items() for child in ids if child != model]
    # A checkpoint names its child's last answer, so it is copied after them.
    tables = sorted(db.metadata.sorted_tables, key=lambda table: "last_chance" in table.c)
    for number, (own_class, child_id) in enumerate(others, 1):
        with transaction() as tx:
            for table in tables:
                columns: dict[str, ColumnElement[Any]] = {c.name: c for c in table.c if c.name != "id"}
                if table.name == StoredGame.__tablename__:
                    which = table.c.id <= games
                    columns |= {"id": table.c.id + number * games, "class_id": literal(own_class)}
                    columns["key"] = table.c.key + f" {number}"
                elif "child_id" in columns:
                    which = table.c.child_id == model
                    columns["child_id"] = literal(child_id)
                else:
                    continue
                if "game_id" in columns:
                    columns["game_id"] = table.c.game_id + number * games
                if "last_chance" in columns:
                    columns["last_chance"] = select(func.max(Chance.id)).scalar_subquery()
                rows = select(*columns.values()).where(which)
                tx.session.connection().execute(insert(table).from_select(list(columns), rows))
