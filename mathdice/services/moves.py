"""What a player does, and what an adult does for the table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from mathdice.rules.actions import Action, End, Leave, Pass, Roll, Say, Skip
from mathdice.rules.reading import read_sum
from mathdice.rules.verdicts import WRONG_TRIES
from mathdice.services.dice import fair_dice
from mathdice.services.recording import already_done, direct, locked_game, record_action
from mathdice.services.tables import Table, table_of
from mathdice.services.transaction import writing
from mathdice.storage.games import StoredGame


class TooLateError(Exception):
    """The throw or number that the page showed has gone. Nothing was changed."""


class RepeatedError(Exception):
    """This very press has been dealt with already. Nothing was changed."""


@dataclass(frozen=True, slots=True)
class Press:
    """One press of a button, on a page that showed `moment` for `seat`."""

    game_id: int
    key: str
    seat: int
    moment: str


def roll(press: Press) -> None:
    with pressing(press) as (stored, table):
        _play(stored, table, press, Roll(press.seat, fair_dice(table.game.options.dice)))


def say(press: Press, text: str) -> None:
    with pressing(press) as (stored, table):
        if not _repeats_wrong_try(table, press.seat, text):
            _play(stored, table, press, Say(press.seat, text))


def no_way(press: Press) -> None:
    with pressing(press) as (stored, table):
        _play(stored, table, press, Pass(press.seat))


def skip(press: Press) -> None:
    with pressing(press) as (stored, table):
        _play(stored, table, press, Skip(press.seat))


def take_out(game_id: int, seat: int) -> None:
    with writing():
        direct(locked_game(game_id), Leave(seat))


def end_game(game_id: int) -> None:
    with writing():
        direct(locked_game(game_id), End())


@contextmanager
def pressing(press: Press) -> Iterator[tuple[StoredGame, Table]]:
    """A writing transaction on the game, entered only for a press that is new and still in time."""
    with writing():
        stored = locked_game(press.game_id)
        if already_done(press.game_id, press.key):
            raise RepeatedError
        table = table_of(stored)
        if press.seat not in table.game.waiting_for or press.moment != table.moment(press.seat):
            raise TooLateError
        yield stored, table


def _play(stored: StoredGame, table: Table, press: Press, action: Action) -> None:
    if record_action(stored, table, press.key, action) is None:
        raise TooLateError


def _repeats_wrong_try(table: Table, seat: int, text: str) -> bool:
    last = table.last_said(seat)
    if last is None or last.verdict not in WRONG_TRIES or not isinstance(last.action, Say):
        return False
    before, again = read_sum(last.action.text), read_sum(text)
    if before is None or again is None or sorted(before.terms) != sorted(again.terms):
        return False
    needed = table.game.needs(seat)
    return before.total == again.total or {before.total, again.total} == {None, needed}
