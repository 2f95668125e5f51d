"""Starting a game, or going back to one."""

from flask import Blueprint, redirect, render_template, session, url_for
from flask.typing import ResponseReturnValue

from mathdice.services.people.classes import children_of, current_class
from mathdice.services.play.new_game import start_game
from mathdice.services.play.tables import unfinished_tables
from mathdice.web.audience import Audience, audience
from mathdice.web.start.forms import StartForm
from mathdice.web.visitor import adult_id

pages = Blueprint("start", __name__)


@pages.route("/", methods=["GET", "POST"])
@audience(Audience.SCREEN)
def show() -> ResponseReturnValue:
    class_id = current_class(adult_id(), real=True).id
    form = StartForm(children_of(class_id))
    if form.accepted():
        game_id = start_game(
            class_id, form.sent_key(), form.entrants(), form.company(), form.rules.form.setup()
        )
        return redirect(url_for("game.show", game_id=game_id), 303)
    session.modified = True  # renews the cookie, so that a browser in use stays signed in for good
    page = render_template("start/page.html", form=form, unfinished=unfinished_tables(class_id))
    return page, form.status
