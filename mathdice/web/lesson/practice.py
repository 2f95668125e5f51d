"""This week's "Practise this": a focus family for the children named."""

from dataclasses import replace

from flask import Blueprint, flash, redirect, url_for
from flask.typing import ResponseReturnValue
from flask_babel import ngettext
from wtforms import SelectMultipleField

from mathdice.learning.ladder import FAMILIES
from mathdice.services.people.classes import children_of, remember_class
from mathdice.services.play.climbers import set_focus
from mathdice.services.play.new_game import Company, start_own_game
from mathdice.services.play.plans import CLIMB
from mathdice.services.transaction import Transaction
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.visitor import adult_id, my_class
from mathdice.web.access.writing import writes
from mathdice.web.game.device import game_address
from mathdice.web.rendering.fields import PageForm, choice_field, key_field

pages = Blueprint("practice", __name__)


class PractiseForm(PageForm):
    key = key_field()
    family = choice_field(labels={key: key for key in FAMILIES})
    child = SelectMultipleField(validate_choice=False)


@pages.post("/classes/<int:class_id>/practise")
@audience(Audience.ADULT)
@writes
def begin(tx: Transaction, class_id: int) -> ResponseReturnValue:
    school_class, form = my_class(class_id), PractiseForm().insist()
    family = FAMILIES[form.family.data]
    if school_class.made_up:  # nobody can play for the demo's children, so the adult tries it
        setup = replace(CLIMB, focus=family)
        game_id = start_own_game(tx, class_id, form.sent_key(), (), Company(adult=True), setup)
        return redirect(game_address(game_id), 303)
    children = [child for child in children_of(class_id) if str(child.id) in (form.child.data or ())]
    for child in children:
        set_focus(tx, child, family)
    remember_class(tx, adult_id(), school_class)
    flash(
        ngettext(
            "%(num)d child's next climbs will be mostly these sums, for two weeks.",
            "%(num)d children's next climbs will be mostly these sums, for two weeks.",
            len(children),
        )
    )
    return redirect(url_for("week.show", class_id=class_id), 303)
