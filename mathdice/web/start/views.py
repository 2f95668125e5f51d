"""Starting a game, or going back to one."""

import re

from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from mathdice.services.people.classes import children_of, current_class
from mathdice.services.play.new_game import start_game
from mathdice.services.play.tables import unfinished_tables
from mathdice.storage.people import SchoolClass
from mathdice.web.audience import Audience, audience
from mathdice.web.start.forms import StartForm
from mathdice.web.visitor import adult_id, my_class

pages = Blueprint("start", __name__)


@pages.route("/", methods=["GET", "POST"])
@audience(Audience.SCREEN)
def show() -> ResponseReturnValue:
    class_id = _class_shown().id
    form = StartForm(children_of(class_id))
    if form.accepted():
        game_id = start_game(
            class_id, form.sent_key(), form.entrants(), form.company(), form.rules.form.setup()
        )
        return redirect(url_for("game.show", game_id=game_id), 303)
    session.modified = True  # renews the cookie, so that a browser in use stays signed in for good
    page = render_template(
        "start/page.html", form=form, class_id=class_id, unfinished=unfinished_tables(class_id)
    )
    return page, form.status


def _class_shown() -> SchoolClass:
    """The one that the page listed, whichever the adult has looked at in another tab since."""
    if not re.fullmatch("[0-9]{1,9}", sent := request.form.get("class_id", "")):
        return current_class(adult_id(), real=True)
    school_class = my_class(int(sent))
    return abort(403) if school_class.made_up else school_class
