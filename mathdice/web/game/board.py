"""Where the counters stand, and the numbers that one seat sees on the squares."""

from typing import NamedTuple

from mathdice.rules.options import HIGHEST_TOP
from mathdice.services.play.players import Player
from mathdice.services.play.tables import Table
from mathdice.storage.games import SeatKind


class Square(NamedTuple):
    number: (
        int | None
    )  # none at Start, on a leg that is not picked yet, and where it would give something away
    crowd: tuple[Player, ...]
    needed: bool


class Board(NamedTuple):
    squares: tuple[Square, ...]  # from Start up
    going_down: tuple[int, ...]

    @property
    def counters(self) -> list[tuple[Player, int]]:
        """In the order of their seats, each with how many squares up it is."""
        return sorted((player, place) for place, square in enumerate(self.squares) for player in square.crowd)

    @property
    def in_blocks(self) -> bool:
        """Towers of unit blocks show small numbers' sizes. Unless they make a staircase, it is a slope."""
        numbers = [square.number for square in self.squares[1:]]
        return all(n is not None and n <= min(place + 4, HIGHEST_TOP) for place, n in enumerate(numbers))


def board_of(table: Table, seat: int | None = None, *, going: int | None = None) -> Board:
    """With no seat, as the projector shows it: it gives away nobody's stage."""
    game, options = table.game, table.game.options
    numbers: tuple[int, ...] = () if table.routes else options.squares
    if seat is not None and seat in table.routes and not table.routes[seat].questions:  # or they would tell
        numbers = tuple(fact.total for fact in table.routes[seat].facts)
    needed = None
    if going in game.waiting_for and (going == seat or not table.routes):
        needed = options.place(game.steps[going] + 1)
    squares = (
        Square(
            numbers[place - 1] if 0 < place <= len(numbers) else None,
            tuple(table.players[one] for one in game.playing if options.place(game.steps[one]) == place),
            place == needed,
        )
        for place in range(options.top + 1)
    )
    turned = (one for one in game.playing if options.way_back and game.steps[one] >= options.top)
    return Board(tuple(squares), tuple(turned))


def example_board() -> Board:
    """For "How to play": the fox needs 9, and the turtle is on its way down."""
    crowds = {8: (Player(0, SeatKind.CHILD, "fox"),), 5: (Player(1, SeatKind.CHILD, "turtle"),)}
    squares = (Square(place or None, crowds.get(place, ()), place == 9) for place in range(HIGHEST_TOP + 1))
    return Board(tuple(squares), going_down=(1,))
