"""A class's page. Opening it is how an adult switches to that class."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, lazy_gettext
from wtforms import FileField, TextAreaField

from mathdice.files.refusals import MAX_BYTES, Cause
from mathdice.services.people.classes import children_of, classes_of
from mathdice.storage.people import SchoolClass
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.current_class import current_class, switch_to_class
from mathdice.web.access.visitor import adult_id
from mathdice.web.people.refusals import REFUSALS
from mathdice.web.rendering.fields import PageForm

pages = Blueprint("classes", __name__)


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


def class_page(school_class: SchoolClass, form: ListForm) -> str:
    return render_template(
        "people/class.html",
        school_class=school_class,
        classes=classes_of(adult_id()),
        children=children_of(school_class.id),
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
