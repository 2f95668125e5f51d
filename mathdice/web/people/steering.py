"""A class's stages, and steering the children who are ticked."""

from collections.abc import Sequence
from datetime import date, datetime

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, lazy_gettext, ngettext
from wtforms import BooleanField, SelectMultipleField

from mathdice.services.classroom.steering import steer
from mathdice.services.people.classes import children_of
from mathdice.services.play.climbers import climbers_of
from mathdice.storage.people import Child, SchoolClass
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.visitor import my_class
from mathdice.web.access.writing import writing
from mathdice.web.people.steering_form import SteeringForm, stage_title
from mathdice.web.rendering.fields import add_error
from mathdice.web.reports.local_days import zone

pages = Blueprint("steering", __name__, url_prefix="/classes/<int:class_id>/stages")
pages.add_app_template_global(stage_title)


@pages.app_template_filter()
def local_day(at: datetime) -> date:
    return at.astimezone(zone()).date()


class ManyForm(SteeringForm):
    everybody = BooleanField(lazy_gettext("The whole class"))
    child = SelectMultipleField(validate_choice=False)  # one who has left since is passed over

    def ticked(self, children: Sequence[Child]) -> list[Child]:
        return [one for one in children if self.everybody.data or str(one.id) in (self.child.data or ())]


@pages.get("")
@audience(Audience.ADULT)
def show(class_id: int) -> str:
    return _page(my_class(class_id), ManyForm())


@pages.post("")
@audience(Audience.ADULT)
def save(class_id: int) -> ResponseReturnValue:
    with writing() as tx:  # the page reads every child's answers, so it is drawn outside
        form = ManyForm()
        ticked = form.ticked(children_of(my_class(class_id).id))
        if form.accepted() and ticked:
            steer(tx, ticked, form.changes())
    if not ticked:
        add_error(form.child, gettext("Tick the children to change, or the whole class."))
    if form.errors:
        return _page(my_class(class_id), form), form.status
    flash(
        ngettext(
            "Saved for %(num)d child, from their next climb.",
            "Saved for %(num)d children, from their next climb.",
            len(ticked),
        )
    )
    return redirect(url_for(".show", class_id=class_id), 303)


def _page(school_class: SchoolClass, form: ManyForm) -> str:
    children = children_of(school_class.id)
    return render_template(
        "people/stages.html",
        school_class=school_class,
        children=children,
        climbers=climbers_of(children),
        form=form,
    )
