"""What a player does, and what an adult does for the table. A move returns the game's new picture."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from sqlalchemy import update

from mathdice.learning.computer import computer_action
from mathdice.learning.levels import Level
from mathdice.rules.actions import Action, End, Join, Leave, Pass, Roll, Say, Skip
from mathdice.rules.reading import read_sum
from mathdice.rules.verdicts import WRONG_TRIES, Verdict
from mathdice.services.play.dice import dice_random
from mathdice.services.play.picking import next_throw
from mathdice.services.play.pictures import keep, locked_table
from mathdice.services.play.recording import direct, locked_game, record_action
from mathdice.services.play.tables import Table
from mathdice.services.transaction import Reach, writing
from mathdice.storage.database import db
from mathdice.storage.games import Seat
from mathdice.storage.lessons import Place


class TooLateError(Exception):
    """The throw or number that the page showed has gone. Nothing was changed."""


class RepeatedError(Exception):
    """This very press has been dealt with already. Nothing was changed."""


class SameSumError(Exception):
    """The same wrong sum again, which is no second try. Nothing was changed."""


@dataclass(frozen=True, slots=True)
class Press:
    """One press of a button, on a page that showed `moment` for `seat`."""

    game_id: int
    key: str
    seat: int
    moment: str


def roll(press: Press) -> Table:
    return _move(press, lambda _: None)


def say(press: Press, text: str) -> Table:
    def choose(table: Table) -> Action:
        if _repeats_wrong_try(table, press.seat, text):
            raise SameSumError
        return Say(press.seat, text)

    return _move(press, choose)


def no_way(press: Press) -> Table:
    return _move(press, lambda _: Pass(press.seat))


def skip(press: Press, *, only_if_quiet: bool = False) -> Table:
    def choose(table: Table) -> Action:
        if only_if_quiet and table.quiet_in(press.seat):
            raise TooLateError
        return Skip(press.seat)

    return _move(press, choose)


def nudge_computer(press: Press) -> Table:
    """A computer player's next action."""

    def choose(table: Table) -> Action | None:
        level = table.players[press.seat].level or Level.GROWING
        looking = table.game.look(press.seat)
        return computer_action(dice_random(), table.game, press.seat, level) if looking else None

    return _move(press, choose)


def take_out(game_id: int, seat: int) -> None:
    with writing():
        if table := direct(locked_game(game_id), Leave(seat)):
            seated = update(Place).filter_by(game_id=game_id, child_id=table.players[seat].child_id)
            db.session.execute(seated.values(game_id=None))
            db.session.get_one(Seat, (game_id, seat)).kept = False


def bring_back(game_id: int, seat: int) -> None:
    with writing():
        stored = locked_game(game_id)
        if seat in stored.state.away and stored.lesson_id is None:
            direct(stored, Join(seat))


def end_game(game_id: int) -> None:
    with writing():
        direct(locked_game(game_id), End())


@contextmanager
def pressing(press: Press) -> Iterator[Table]:
    """A writing transaction on the game, entered only for a press that is new and still in time."""
    with writing(Reach.GAME):
        table = locked_table(press.game_id)
        if press.key in table.keys:
            raise RepeatedError
        if not table.is_now(press.seat, press.moment):
            raise TooLateError
        yield table


def _move(press: Press, choose: Callable[[Table], Action | None]) -> Table:
    """Play the action that is chosen for the game as it stands; for None, throw the dice."""
    with pressing(press) as table:
        action = choose(table)
        if action is None:
            picked = next_throw(table)
            action = Roll(press.seat, picked.dice)
            table = replace(table, memory=replace(table.memory, passed=picked.passed))
        after = record_action(table, press.key, action)
        if after is None:
            raise TooLateError
    keep(after)
    return after


def _repeats_wrong_try(table: Table, seat: int, text: str) -> bool:
    # An empty Check in between is what a slow double tap sends.
    tries = [e for e in table.events if e.seat == seat and e.verdict is not Verdict.UNREADABLE]
    if not tries or tries[-1].verdict not in WRONG_TRIES or not isinstance(last := tries[-1].action, Say):
        return False
    before, again = read_sum(last.text), read_sum(text)
    if before is None or again is None or sorted(before.terms) != sorted(again.terms):
        return False
    return before.total == again.total or {before.total, again.total} == {None, table.game.needs(seat)}
