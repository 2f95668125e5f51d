"""The help that an adult sets for one child."""

from flask import Blueprint, flash, redirect, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, lazy_gettext
from wtforms import BooleanField

from mathdice.services.transaction import Transaction
from mathdice.storage.people import Child, DiceFaces
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.visitor import my_child
from mathdice.web.access.writing import writes
from mathdice.web.people.grid_form import GOALS
from mathdice.web.rendering.fields import PageForm, choice_field
from mathdice.web.rendering.languages import language_names

pages = Blueprint("support", __name__)


class SupportForm(PageForm):
    """Its fields are named as the child's columns are."""

    language = choice_field(lazy_gettext("Language"), {"": lazy_gettext("As the class"), **language_names()})
    dice_faces = choice_field(
        lazy_gettext("Dice show"),
        {
            DiceFaces.PIPS: lazy_gettext("Dots"),
            DiceFaces.NUMERALS: lazy_gettext("Numerals"),
            DiceFaces.BOTH: lazy_gettext("Dots and numerals"),
        },
        DiceFaces.PIPS,
    )
    daily_goal = choice_field(lazy_gettext("Climbs a day"), {climbs: climbs for climbs in GOALS}, "2")
    read_aloud = BooleanField(lazy_gettext("Read aloud"))
    ten_frame = BooleanField(lazy_gettext("Ten-frame"))
    hints = BooleanField(lazy_gettext("Hints in every game"))
    protected = BooleanField(lazy_gettext("Protected from claims in a race"))


@pages.app_template_global()
def support_form(child: Child) -> SupportForm:
    return SupportForm(formdata=None, obj=child)


@pages.post("/children/<int:child_id>/support")
@audience(Audience.ADULT)
@writes
def save(tx: Transaction, child_id: int) -> ResponseReturnValue:
    child, form = my_child(child_id), SupportForm().insist()
    chosen = {name: value for name, value in form.data.items() if name != "csrf_token"}
    tx.change(child, **chosen | {"daily_goal": int(form.daily_goal.data)})
    flash(gettext("Saved."))
    return redirect(url_for("children.show", child_id=child_id), 303)
