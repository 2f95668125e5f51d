"""What an adult does for a table."""

from contextlib import suppress

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from mathdice.services import moves
from mathdice.services.hints import switch_hints
from mathdice.web.audience import Audience, audience
from mathdice.web.game.forms import PressForm, SeatForm, SwitchForm
from mathdice.web.game.playing import answer
from mathdice.web.visitor import my_table

pages = Blueprint("manage", __name__, url_prefix="/games/<int:game_id>")


@pages.get("/manage")
@audience(Audience.ADULT)
def show(game_id: int) -> str:
    return render_template("game/manage.html", table=my_table(game_id))


@pages.post("/hints")
@audience(Audience.ADULT)
def hints(game_id: int) -> ResponseReturnValue:
    switch_hints(my_table(game_id).id, SwitchForm().on.data)
    return answer(game_id)


@pages.post("/skip")
@audience(Audience.ADULT)
def skip(game_id: int) -> ResponseReturnValue:
    table, form = my_table(game_id), PressForm().insist()
    with suppress(moves.RepeatedError, moves.TooLateError):
        moves.skip(form.press(table.id))
    return answer(game_id)


@pages.post("/take-out")
@audience(Audience.ADULT)
def take_out(game_id: int) -> ResponseReturnValue:
    table, form = my_table(game_id), SeatForm().insist()
    moves.take_out(table.id, form.seat.data or 0)
    return answer(game_id)


@pages.post("/end")
@audience(Audience.ADULT)
def end(game_id: int) -> ResponseReturnValue:
    moves.end_game(my_table(game_id).id)
    return answer(game_id)


@pages.post("/put-away")
@audience(Audience.ADULT)
def put_away(game_id: int) -> ResponseReturnValue:
    moves.end_game(my_table(game_id).id)
    return redirect(url_for("start.show"), 303)
