"""The dashboard's "Practise this"."""

from flask import Blueprint, flash, redirect, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from wtforms import SelectMultipleField

from mathdice.learning.families import Family
from mathdice.services.classroom.lessons import open_lesson_of
from mathdice.services.classroom.practising import practise, try_practice
from mathdice.services.people.classes import children_of, remember_class
from mathdice.services.transaction import Transaction
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.visitor import adult_id, my_class
from mathdice.web.access.writing import writes
from mathdice.web.game.device import game_address
from mathdice.web.rendering.fields import PageForm, choice_field, key_field

pages = Blueprint("practice", __name__)


class PractiseForm(PageForm):
    key = key_field()
    family = choice_field(labels={family: family for family in Family})
    child = SelectMultipleField(validate_choice=False)


@pages.post("/classes/<int:class_id>/practise")
@audience(Audience.ADULT)
@writes
def begin(tx: Transaction, class_id: int) -> ResponseReturnValue:
    school_class, form = my_class(class_id), PractiseForm().insist()
    if school_class.made_up:
        return redirect(
            game_address(try_practice(tx, class_id, form.sent_key(), Family(form.family.data))), 303
        )
    child_ids = [child.id for child in children_of(class_id) if str(child.id) in (form.child.data or ())]
    games = practise(tx, class_id, form.sent_key(), child_ids, Family(form.family.data))
    remember_class(tx, adult_id(), school_class)
    in_lesson = open_lesson_of(class_id) is not None
    if len(games) == 1 and not in_lesson:
        return redirect(game_address(games[0]), 303)
    if in_lesson and not games:
        flash(gettext("These children now have practice tables."))
    if games:
        flash(gettext("Practice games are waiting on the start page, and for when you next seat the class."))
    return redirect(url_for("lesson.current" if in_lesson else "start.show"), 303)
