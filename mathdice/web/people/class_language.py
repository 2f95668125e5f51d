"""The language of a class's devices."""

from flask import Blueprint, flash, redirect, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, lazy_gettext

from mathdice.services.transaction import Transaction
from mathdice.storage.people import SchoolClass
from mathdice.web.audience import Audience, audience
from mathdice.web.fields import PageForm, choice_field
from mathdice.web.languages import language_names
from mathdice.web.visitor import my_class
from mathdice.web.writing import writes

pages = Blueprint("class_language", __name__)


class LanguageForm(PageForm):
    language = choice_field(labels={"": lazy_gettext("As each browser asks"), **language_names()})


@pages.app_template_global()
def language_form(school_class: SchoolClass) -> LanguageForm:
    return LanguageForm(formdata=None, obj=school_class)


@pages.post("/classes/<int:class_id>/language")
@audience(Audience.ADULT)
@writes
def save(tx: Transaction, class_id: int) -> ResponseReturnValue:
    tx.change(my_class(class_id), language=LanguageForm().insist().language.data)
    flash(gettext("Saved."))
    return redirect(url_for("classes.show", class_id=class_id), 303)
