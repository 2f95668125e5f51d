"""Naming a class, sharing it, deleting it, and adding another."""

from flask import Blueprint, abort, flash, redirect, render_template, session, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, lazy_gettext

from mathdice.rules.names import name_key
from mathdice.services.people import teaching
from mathdice.services.people.adults import all_adults
from mathdice.services.play.pictures import find_table
from mathdice.services.upkeep.class_deletion import delete_class
from mathdice.storage.people import Adult, SchoolClass
from mathdice.web.audience import Audience, audience
from mathdice.web.fields import PageForm, SwitchForm, add_error, choice_field, choices
from mathdice.web.people.classes import to_class
from mathdice.web.people.forms import name_field
from mathdice.web.visitor import adult_id, my_class

pages = Blueprint("class_settings", __name__, url_prefix="/classes")


class ClassNameForm(PageForm):
    name = name_field(lazy_gettext("Name of the class"))


class DeleteForm(PageForm):
    typed_name = name_field(lazy_gettext("Type the name of the class to delete it"))


class ColleagueForm(PageForm):
    colleague = choice_field(lazy_gettext("Share with"))

    def __init__(self, adults: list[Adult], **options: object) -> None:
        super().__init__(**options)
        self.colleague.choices = choices({adult.id: adult_name(adult) for adult in adults})


@pages.route("/new", methods=["GET", "POST"])
@audience(Audience.ADULT)
def add() -> ResponseReturnValue:
    form = ClassNameForm()
    if form.accepted():
        return to_class(teaching.create_class(adult_id(), form.name.cleaned))
    return render_template("people/new_class.html", form=form), form.status


@pages.route("/<int:class_id>/settings", methods=["GET", "POST"])
@audience(Audience.ADULT)
def show(class_id: int) -> ResponseReturnValue:
    school_class = my_class(class_id)
    form = ClassNameForm(obj=school_class)
    if form.accepted():
        teaching.rename_class(class_id, form.name.cleaned)
        return _saved(class_id)
    return _page(school_class, form, DeleteForm(formdata=None)), form.status


@pages.post("/<int:class_id>/delete")
@audience(Audience.ADULT)
def delete(class_id: int) -> ResponseReturnValue:
    school_class, form = my_class(class_id), DeleteForm()
    if form.accepted():
        if name_key(form.typed_name.cleaned) == name_key(school_class.name):
            delete_class(class_id)
            if "game" in session and not find_table(session["game"]):
                del session["game"]
            flash(gettext("The class is deleted."))
            return redirect(url_for("classes.current"), 303)
        add_error(form.typed_name, gettext("That is not the name of this class, so nothing was deleted."))
    return _page(school_class, ClassNameForm(formdata=None, obj=school_class), form), form.status


@pages.post("/<int:class_id>/cards-only")
@audience(Audience.ADULT)
def cards_only(class_id: int) -> ResponseReturnValue:
    teaching.set_cards_only(my_class(class_id).id, SwitchForm().on.data)
    return _saved(class_id)


@pages.post("/<int:class_id>/share")
@audience(Audience.ADULT)
def share(class_id: int) -> ResponseReturnValue:
    if not my_class(class_id).name:  # the colleague could not tell it from their own
        abort(400)
    teaching.share_class(class_id, _colleague_id())
    return _saved(class_id)


@pages.post("/<int:class_id>/stop-sharing")
@audience(Audience.ADULT)
def stop_sharing(class_id: int) -> ResponseReturnValue:
    school_class, leaver = my_class(class_id), _colleague_id()
    if not teaching.stop_sharing(school_class.id, leaver):
        flash(gettext("A class needs at least one adult."))
        return redirect(url_for(".show", class_id=class_id), 303)
    return redirect(url_for("classes.current"), 303) if leaver == adult_id() else _saved(class_id)


@pages.app_template_global()
def adult_name(adult: Adult) -> str:
    return adult.name or str(gettext("The owner"))  # nobody else can be nameless


def _page(school_class: SchoolClass, form: ClassNameForm, delete_form: DeleteForm) -> str:
    teachers = teaching.teachers_of(school_class.id)
    return render_template(
        "people/class_settings.html",
        school_class=school_class,
        form=form,
        delete_form=delete_form,
        teachers=teachers,
        me=adult_id(),
        share_form=ColleagueForm([adult for adult in all_adults() if adult not in teachers], formdata=None),
    )


def _colleague_id() -> int:
    return int(ColleagueForm(list(all_adults())).insist().colleague.data)


def _saved(class_id: int) -> ResponseReturnValue:
    flash(gettext("Saved."))
    return redirect(url_for(".show", class_id=class_id), 303)
