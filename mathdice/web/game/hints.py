"""What the hints given so far may show."""

from dataclasses import dataclass

from mathdice.rules.ways import Way
from mathdice.services.play.moves import reach
from mathdice.services.play.tables import Hint, Table
from mathdice.web.game.pictures import Picture, picture_of


@dataclass(frozen=True, slots=True)
class Panel:
    ways: tuple[Way, ...]
    reach: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class HintView:
    given: Hint | None
    next: Hint | None
    possible: bool | None
    dice: Way
    picture: Picture | None
    panel: Panel | None

    @property
    def shown(self) -> bool:
        return self.given is Hint.SHOWN


def hint_view(table: Table, seat: int, *, adult: bool) -> HintView | None:
    game, look = table.game, table.game.look(seat)
    if look is None:
        return None
    shown = {r.hint for r in table.reveals if r.seat == seat and r.step == game.steps[seat]}
    found = game.ways_for(seat, look.unspent)
    given = max(shown - {Hint.PANEL}, default=None)
    more = given is None or (bool(found) and given < Hint.SUM)
    dice = found[0] if found and given and given >= Hint.WHICH_DICE else Way()
    return HintView(
        given=given,
        next=Hint((given or 0) + 1) if more else None,
        possible=bool(found) if given else None,
        dice=dice,
        picture=picture_of(dice) if dice and table.routes else None,
        panel=Panel(found, reach(table, seat)) if adult and Hint.PANEL in shown else None,
    )
