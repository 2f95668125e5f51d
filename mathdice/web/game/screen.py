"""One device's view of a game."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from mathdice.rules.game import Game, Look, Phase
from mathdice.rules.ways import Way
from mathdice.services.tables import Player, Table
from mathdice.web.game.feedback import Feedback, feedback_on
from mathdice.web.game.hint_view import HintView, hint_view
from mathdice.web.game.recap import Recap, recap_of


class Note(StrEnum):
    """Something to say about a press that changed nothing."""

    LATE = "late"
    SURE = "sure"


@dataclass(frozen=True, slots=True)
class Die:
    face: int
    spent: bool = False
    lit: bool = False


@dataclass(frozen=True)
class Screen:
    table: Table
    seats: frozenset[int]  # those played at this device
    typed: str = ""
    note: Note | None = None

    @property
    def game(self) -> Game:
        return self.table.game

    @cached_property
    def player(self) -> Player:
        """Whose go it is: at this device if anybody's is, and claimants in turn from the roller's left."""
        game = self.game
        waiting = sorted(game.waiting_for, key=lambda seat: (seat not in self.seats, seat < game.turn, seat))
        return self.table.players[(waiting or game.winners or [game.turn])[0]]

    @property
    def acting(self) -> bool:
        return self.player.seat in self.seats and self.player.seat in self.game.waiting_for

    @property
    def look(self) -> Look | None:
        return self.game.look(self.player.seat)

    @property
    def needed(self) -> int | None:
        return None if self.game.phase is Phase.OVER else self.game.needs(self.player.seat)

    @property
    def moment(self) -> str:
        return self.table.moment(self.player.seat)

    @cached_property
    def feedback(self) -> Feedback | None:
        return feedback_on(self.table, self.player.seat, self.seats)

    @cached_property
    def hint(self) -> HintView | None:
        return hint_view(self.table, self.player.seat) if self.acting and self.table.hints else None

    @cached_property
    def recap(self) -> Recap | None:
        """Only once every look has ended, so that nobody can copy from it."""
        throw = self.game.throw
        return recap_of(throw) if throw.dice and not throw.looks else None

    @cached_property
    def dice(self) -> list[Die]:
        thrown = self.game.throw.dice
        if self.look:
            unspent, lit = self.look.unspent, self.hint.dice if self.hint else ()
        else:
            unspent, lit = (self.recap.unspent, self.recap.lit) if self.recap else (thrown, ())
        return _mark(thrown, unspent, lit)

    @property
    def going_down(self) -> list[int]:
        options = self.game.options
        return [seat for seat, step in enumerate(self.game.steps) if options.way_back and step >= options.top]

    @property
    def crowds(self) -> list[list[Player]]:
        """The players on each square, from Start to the top."""
        game = self.game
        crowds: list[list[Player]] = [[] for _ in range(game.options.top + 1)]
        for seat in game.playing:
            crowds[game.options.square(game.steps[seat])].append(self.table.players[seat])
        return crowds


def _mark(thrown: Way, unspent: Way, lit: Way) -> list[Die]:
    to_spend, to_light = Counter(thrown) - Counter(unspent), Counter(lit)
    dice = []
    for face in thrown:
        spent = to_spend[face] > 0
        dice.append(Die(face, spent, lit=not spent and to_light[face] > 0))
        (to_spend if spent else to_light)[face] -= 1
    return dice
