"""A class's children, in one grid. Opening it is how an adult switches to that class."""

from datetime import date, datetime

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, lazy_gettext
from wtforms import FileField, TextAreaField

from mathdice.files.refusals import MAX_BYTES, Cause
from mathdice.services.classroom.children import change_animal
from mathdice.services.classroom.steering import steer
from mathdice.services.people.classes import children_of, classes_of
from mathdice.services.play.climbers import climbers_of
from mathdice.storage.people import SchoolClass
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.current_class import current_class, switch_to_class
from mathdice.web.access.visitor import adult_id, my_class
from mathdice.web.access.writing import writing
from mathdice.web.people.grid_form import GridForm, stage_title
from mathdice.web.people.refusals import REFUSALS
from mathdice.web.rendering.fields import PageForm
from mathdice.web.reports.local_days import zone

pages = Blueprint("classes", __name__)
pages.add_app_template_global(stage_title)


class ListForm(PageForm):
    names = TextAreaField(lazy_gettext("Names"), description=lazy_gettext("Type or paste them, one a line."))
    file = FileField(
        lazy_gettext("Or upload a list"), description=lazy_gettext("CSV, TSV, text, .xlsx, .xls or .ods")
    )


@pages.get("/class")
@audience(Audience.ADULT)
def current() -> ResponseReturnValue:
    return redirect(url_for(".show", class_id=current_class().id))


@pages.get("/classes/<int:class_id>")
@audience(Audience.ADULT)
def show(class_id: int) -> str:
    return class_page(switch_to_class(class_id), ListForm())


@pages.post("/classes/<int:class_id>")
@audience(Audience.ADULT)
def save(class_id: int) -> ResponseReturnValue:
    with writing() as tx:  # the page reads every child's answers, so it is drawn outside
        grid = GridForm(children_of(my_class(class_id).id), sent=True)
        if accepted := grid.accepted():
            for child, row in grid.rows.items():
                steer(tx, child, grid.changes_for(child))
                if animal := row.edited().get("animal"):
                    change_animal(tx, child, animal)
    if not accepted:
        return class_page(my_class(class_id), ListForm(formdata=None), grid), 422
    flash(gettext("Saved. A stage or a focus applies from the next climb, and the child is not told."))
    return to_class(class_id)


def class_page(school_class: SchoolClass, form: ListForm, grid: GridForm | None = None) -> str:
    grid = grid or GridForm(children_of(school_class.id))
    return render_template(
        "people/class.html",
        school_class=school_class,
        classes=classes_of(adult_id()),
        grid=grid,
        children=list(grid.rows),
        climbers=climbers_of(list(grid.rows)),
        archived=children_of(school_class.id, archived=True),
        form=form,
        max_bytes=MAX_BYTES,
        too_big=REFUSALS[Cause.TOO_BIG],
    )


def to_class(class_id: int) -> ResponseReturnValue:
    return redirect(url_for("classes.show", class_id=class_id), 303)


@pages.app_template_global()
def class_title(school_class: SchoolClass) -> str:
    return school_class.name or str(gettext("Your children"))


@pages.app_template_filter()
def local_day(at: datetime) -> date:
    return at.astimezone(zone()).date()
