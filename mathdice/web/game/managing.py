"""What an adult does for a table."""

from contextlib import suppress

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mathdice.services.people.links import LINK_MINUTES, make_tablet_link
from mathdice.services.people.sign_in import set_handed_over
from mathdice.services.play import moves
from mathdice.services.play.hints import switch_hints
from mathdice.services.play.tables import Table
from mathdice.web.audience import Audience, audience
from mathdice.web.fields import SwitchForm
from mathdice.web.game.device import game_address, table_here
from mathdice.web.game.drawing import draw
from mathdice.web.game.forms import PressForm, SeatForm
from mathdice.web.game.screen import Screen
from mathdice.web.visitor import adult_id, my_table, visitor

pages = Blueprint("manage", __name__, url_prefix="/games/<int:game_id>")


@pages.get("/manage")
@audience(Audience.ADULT)
def show(game_id: int) -> str:
    return render_template("game/manage.html", table=my_table(game_id))


@pages.get("/tablet")
@audience(Audience.ADULT)
def tablet(game_id: int) -> ResponseReturnValue:
    if my_table(game_id).lesson_id:  # its children have their own way in, which ends with the lesson
        return redirect(url_for("manage.show", game_id=game_id))
    token = make_tablet_link(adult_id(), game_id)
    path = url_for("entry.follow_link", token=token)
    return render_template("game/tablet.html", game_id=game_id, path=path, minutes=LINK_MINUTES)


@pages.post("/hints")
@audience(Audience.ADULT)
def hints(game_id: int) -> ResponseReturnValue:
    table = my_table(game_id)
    switch_hints(game_id, SwitchForm().on.data)
    if "X-Fragment" not in request.headers:
        return _back(table)
    set_handed_over(visitor(), True)
    return draw(Screen(*table_here(game_id)))


@pages.post("/skip")
@audience(Audience.ADULT)
def skip(game_id: int) -> ResponseReturnValue:
    table, form = my_table(game_id), PressForm().insist()
    with suppress(moves.RepeatedError, moves.TooLateError):
        moves.skip(form.press(game_id))
    return _back(table)


@pages.post("/take-out")
@audience(Audience.ADULT)
def take_out(game_id: int) -> ResponseReturnValue:
    table = my_table(game_id)
    moves.take_out(game_id, SeatForm().insist().seat_number)
    return _back(table)


@pages.post("/bring-back")
@audience(Audience.ADULT)
def bring_back(game_id: int) -> ResponseReturnValue:
    table = my_table(game_id)
    moves.bring_back(game_id, SeatForm().insist().seat_number)
    return _back(table)


@pages.post("/end")
@audience(Audience.ADULT)
def end(game_id: int) -> ResponseReturnValue:
    table = my_table(game_id)
    moves.end_game(game_id)
    return _back(table)


@pages.post("/put-away")
@audience(Audience.ADULT)
def put_away(game_id: int) -> ResponseReturnValue:
    moves.end_game(my_table(game_id).id)
    return redirect(url_for("start.show"), 303)


def _back(table: Table) -> ResponseReturnValue:
    """To where the adult came from: the monitor during a lesson, and otherwise the game."""
    monitor = table.in_open_lesson and url_for("lesson.show", lesson_id=table.lesson_id)
    return redirect(monitor or game_address(table.id), 303)
