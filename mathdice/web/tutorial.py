"""'Show me how': three guided throws on the real engine. The form alone says where the child is."""

from dataclasses import dataclass, replace

from flask import Blueprint, render_template, request

from mathdice.rules.actions import Action, Pass, Roll, Say
from mathdice.rules.engine import apply
from mathdice.rules.game import Game
from mathdice.rules.options import Options
from mathdice.rules.verdicts import Verdict
from mathdice.rules.ways import Dice
from mathdice.services.players import Player
from mathdice.services.tables import Event, Table, unsaved_table
from mathdice.storage.games import SeatKind
from mathdice.web.audience import Audience, audience
from mathdice.web.game.device import Device
from mathdice.web.game.forms import MoveForm
from mathdice.web.game.screen import Screen

pages = Blueprint("tutorial", __name__)


@dataclass(frozen=True, slots=True)
class GuidedThrow:
    step: int
    dice: Dice
    keys: Dice  # to point at, in order; none for "No way"


THROWS = (GuidedThrow(2, (6, 3, 5), (3,)), GuidedThrow(3, (1, 6, 3), (1, 3)), GuidedThrow(4, (6, 2, 6), ()))


@pages.route("/show-me", methods=["GET", "POST"])
@audience(Audience.ANYONE)
def show() -> str:
    form = MoveForm().insist() if request.method == "POST" else None
    place = next((n for n in range(len(THROWS)) if form and (form.moment.data or "").startswith(f"{n}-")), 0)
    deed, typed = form.do.data if form else None, ""
    if deed == "roll":
        place = min(place + 1, len(THROWS) - 1)
    table = _thrown(place)
    if form and form.keypad.data:
        typed = form.after_keypad()
    elif form and deed != "roll":
        table = _after(table, Pass(0) if deed == "no_way" else Say(0, form.typed))
    screen = Screen(table, Device(frozenset({0})), typed)
    template = "tutorial/main.html" if "X-Fragment" in request.headers else "tutorial/page.html"
    return render_template(template, screen=screen, guided=THROWS[place], last=place == len(THROWS) - 1)


def _thrown(place: int) -> Table:
    game = apply(Game(Options(one_step=True), (THROWS[place].step,)), Roll(0, THROWS[place].dice)).game
    return replace(unsaved_table(game, [Player(0, SeatKind.CHILD, "fox")]), throws=place)


def _after(table: Table, action: Action) -> Table:
    move = apply(table.game, action)
    if move.verdict is Verdict.MISSED:  # here there is always another go
        move = replace(move, game=table.game, verdict=Verdict.SHOW_SUM)
    return replace(table, game=move.game, events=(Event(action, move.verdict, table.game.steps[0]),))
