"""Showing a game, and taking the children's presses."""

from contextlib import suppress

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from mathdice.rules.game import Phase
from mathdice.rules.reading import MAX_LENGTH
from mathdice.services import moves
from mathdice.services.figures import figures_by_child
from mathdice.services.hints import give_hint
from mathdice.services.new_game import play_again
from mathdice.services.reveals import Hint
from mathdice.services.sign_in import set_handed_over
from mathdice.services.tables import Table
from mathdice.web.audience import Audience, audience
from mathdice.web.game.forms import MoveForm
from mathdice.web.game.hint_view import hint_view
from mathdice.web.game.screen import Note, Screen
from mathdice.web.visitor import my_table, visitor

pages = Blueprint("game", __name__, url_prefix="/games/<int:game_id>")


@pages.get("")
@audience(Audience.PLAYER)
def show(game_id: int) -> str:
    note = next((note for note in Note if note == request.args.get("note")), None)
    return _render(game_id, request.args.get("typed", "")[:MAX_LENGTH], note)


@pages.post("/move")
@audience(Audience.PLAYER)
def move(game_id: int) -> ResponseReturnValue:
    table, form = my_table(game_id), MoveForm().insist()
    if form.keypad.data:
        return answer(game_id, form.after_keypad())
    if form.do.data == "no_way" and form.typed.strip() and form.typed != form.sure.data:
        return answer(game_id, form.typed, Note.SURE)
    try:
        with suppress(moves.RepeatedError):
            _do(table, form)
    except moves.TooLateError:
        return answer(game_id, note=Note.LATE)
    return answer(game_id, form.typed if form.do.data in ("hint", "panel") else "")


@pages.post("/again")
@audience(Audience.PLAYER)
def again(game_id: int) -> ResponseReturnValue:
    table = my_table(game_id)
    next_id = play_again(table) if table.game.phase is Phase.OVER else game_id
    return redirect(url_for("game.show", game_id=next_id), 303)


def answer(game_id: int, typed: str = "", note: Note | None = None) -> ResponseReturnValue:
    """The game as it now is: at once for the page's script, and by a redirect for a plain form."""
    if _wants_fragment():
        return _render(game_id, typed, note)
    return redirect(url_for("game.show", game_id=game_id, typed=typed or None, note=note), 303)


def _do(table: Table, form: MoveForm) -> None:
    press = form.press(table.id)
    match form.do.data:
        case "roll":
            moves.roll(press)
        case "no_way":
            moves.no_way(press)
        case "panel":
            give_hint(press, Hint.PANEL, table.game.playing)
        case "hint":
            if (view := hint_view(table, press.seat)) and view.next:
                give_hint(press, view.next, table.game.playing)
        case _:
            moves.say(press, form.typed)


def _wants_fragment() -> bool:
    return "X-Fragment" in request.headers


def _render(game_id: int, typed: str, note: Note | None) -> str:
    table = my_table(game_id)
    set_handed_over(visitor(), True)
    if session.get("game") != game_id:
        session["game"] = game_id  # for the way back from other pages
    children = [player.child_id for player in table.players if player.child_id]
    return render_template(
        "game/main.html" if _wants_fragment() else "game/page.html",
        screen=Screen(table, frozenset(table.game.playing), typed, note),
        figures=figures_by_child(children, game_id) if table.game.phase is Phase.OVER else {},
    )
