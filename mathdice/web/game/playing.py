"""Showing a game, and taking the children's presses."""

from flask import Blueprint, abort, redirect, request, session
from flask.typing import ResponseReturnValue

from mathdice.rules.game import Phase
from mathdice.rules.reading import MAX_LENGTH
from mathdice.services.people.sign_in import set_handed_over
from mathdice.services.play import moves
from mathdice.services.play.hints import give_hint
from mathdice.services.play.next_game import play_again
from mathdice.services.play.reveals import Hint
from mathdice.services.play.tables import Table
from mathdice.web.audience import Audience, audience
from mathdice.web.game.board import crowds, going_down
from mathdice.web.game.device import Device, game_address, kept_from_children, table_here
from mathdice.web.game.drawing import answer, draw
from mathdice.web.game.forms import MoveForm
from mathdice.web.game.hint_view import hint_view
from mathdice.web.game.screen import Note, Screen
from mathdice.web.gate import hand_over, pass_gate
from mathdice.web.visitor import visitor

pages = Blueprint("game", __name__, url_prefix="/games/<int:game_id>")
pages.add_app_template_global(crowds)
pages.add_app_template_global(going_down)


@pages.get("")
@audience(Audience.PLAYER)
def show(game_id: int) -> ResponseReturnValue:
    table, device = table_here(game_id)
    if kept_from_children(visitor(), table):
        return pass_gate() or abort(403)
    if device.adult and (first := hand_over()):
        return first
    if device.adult and session.get("game") != game_id:
        session["game"] = game_id  # for the way back from other pages
    screen = Screen(table, device)
    if request.args.get("at") == screen.moment:
        note = next((note for note in Note if note == request.args.get("note")), None)
        screen = Screen(table, device, request.args.get("typed", "")[:MAX_LENGTH], note)
    return draw(screen, "game/page.html")


@pages.post("/move")
@audience(Audience.PLAYER)
def move(game_id: int) -> ResponseReturnValue:
    (table, device), form = table_here(game_id), MoveForm().insist()
    press = form.press(game_id)
    if not _may(device, table, press.seat, form.do.data):
        abort(403)
    if form.do.data != "computer":
        set_handed_over(visitor(), True)
    if table.is_now(press.seat, press.moment):
        if form.keypad.data:
            return answer(Screen(table, device, form.after_keypad()))
        if form.do.data == "no_way" and form.typed.strip() and form.typed != form.sure.data:
            return answer(Screen(table, device, form.typed, Note.SURE))
    elif form.keypad.data:
        return answer(Screen(table, device, note=Note.LATE))
    after, note = None, None
    try:
        after = _do(table, device, press, form)
    except moves.RepeatedError:
        pass
    except moves.SameSumError:
        note = Note.SAME
    except moves.TooLateError:
        note = None if form.do.data == "computer" else Note.LATE  # another device asked it first
    return answer(Screen(after or table_here(game_id)[0], device, note=note))


@pages.post("/again")
@audience(Audience.PLAYER)
def again(game_id: int) -> ResponseReturnValue:
    table, device = table_here(game_id)
    next_id = play_again(table) if table.game.phase is Phase.OVER else game_id
    if device.adult:
        session["game"] = next_id
    return redirect(game_address(next_id), 303)


def _may(device: Device, table: Table, seat: int, deed: str | None) -> bool:
    if deed == "computer":
        return any(player.computer and player.seat == seat for player in table.players)
    if deed == "skip":
        return any(here in table.game.playing for here in device.seats)
    return seat in device.seats and (device.adult or deed != "panel")


def _do(table: Table, device: Device, press: moves.Press, form: MoveForm) -> Table | None:
    match form.do.data:
        case "roll":
            return moves.roll(press)
        case "no_way":
            return moves.no_way(press)
        case "computer":
            return moves.nudge_computer(press)
        case "skip":
            return moves.skip(press, only_if_quiet=True)
        case "panel":
            give_hint(press, Hint.PANEL, device.seats)
        case "hint":
            if (view := hint_view(table, press.seat, adult=False)) and view.next:
                give_hint(press, view.next, device.seats)
        case _:
            return moves.say(press, form.typed)
    return None
