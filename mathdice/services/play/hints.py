"""Switching hints on, and giving them."""

from collections.abc import Collection

from mathdice.rules.ways import longest_run
from mathdice.services.play.moves import Press, TooLateError, pressing
from mathdice.services.play.pictures import keep
from mathdice.services.play.recording import locked_game, record_reveal, touch
from mathdice.services.play.reveals import Hint, Reveal
from mathdice.services.play.tables import Table
from mathdice.services.transaction import writing


def switch_hints(game_id: int, on: bool) -> None:
    with writing():
        stored = locked_game(game_id)
        stored.hints = on
        touch(stored)


def give_hint(press: Press, hint: Hint, sharing_screen: Collection[int]) -> None:
    """Note what is about to be shown. Pages show only what is noted here."""
    with pressing(press) as table:
        seat = press.seat
        allowed = table.hints if hint is Hint.PANEL else table.hints_for(seat)
        if not allowed or table.game.look(seat) is None:
            raise TooLateError
        numbers = [table.game.needs(seat), *(reach(table, seat) if hint is Hint.PANEL else ())]
        # Anyone at the same screen may go on to claim the number; that there is a way, they are told anyway.
        seen_by = [seat] if hint is Hint.WHETHER else sorted(sharing_screen)
        reveal = Reveal(seat, table.game.steps[seat], hint, tuple(dict.fromkeys(numbers)), tuple(seen_by))
        after = record_reveal(table, press.key, reveal)
    keep(after)


def reach(table: Table, seat: int) -> tuple[int, ...]:
    """The numbers that the seat's open look could still make, in order."""
    game, look = table.game, table.game.look(seat)
    if look is None:
        return ()
    among = game.throw.overlooked or None
    return tuple(map(sum, longest_run(game.options, game.steps[seat], look.unspent, among)))
