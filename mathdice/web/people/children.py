"""A child's own settings."""

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue
from flask_babel import gettext, lazy_gettext

from mathdice.rules.names import name_key
from mathdice.services.people import children
from mathdice.services.people.classes import NameTakenError, children_by_key, classes_of
from mathdice.storage.people import Child
from mathdice.web.audience import Audience, audience
from mathdice.web.fields import PageForm, SwitchForm, add_error, choice_field, choices
from mathdice.web.people.classes import class_title, to_class
from mathdice.web.people.forms import name_field
from mathdice.web.visitor import adult_id, my_child, my_class

pages = Blueprint("children", __name__, url_prefix="/children/<int:child_id>")


class RenameForm(PageForm):
    name = name_field(lazy_gettext("Name"))


class MoveForm(PageForm):
    to_class = choice_field(lazy_gettext("Move to"))

    def __init__(self, child: Child, **options: object) -> None:
        super().__init__(**options)
        # Made-up children and real ones never mix.
        real = {found.id: class_title(found) for found in classes_of(adult_id()) if not found.made_up}
        self.to_class.choices = choices(real if real.pop(child.class_id, None) else {})


class MergeForm(PageForm):
    into = choice_field(lazy_gettext("The same child as"))

    def __init__(self, child: Child, **options: object) -> None:
        super().__init__(**options)
        classmates = children_by_key(child.class_id).values()
        self.others = {other.id: other.name for other in classmates if other.id != child.id}
        self.into.choices = choices({"": gettext("Choose a name"), **self.others})


class EraseForm(PageForm):
    typed_name = name_field(lazy_gettext("Type the child's name to erase them"))


@pages.route("/settings", methods=["GET", "POST"])
@audience(Audience.ADULT)
def show(child_id: int) -> ResponseReturnValue:
    child = my_child(child_id)
    form = RenameForm(obj=child)
    if form.accepted():
        try:
            children.rename_child(child_id, form.name.cleaned)
            return _done(child, gettext("Saved."))
        except NameTakenError:
            add_error(form.name, gettext("Another child has this name. Add a letter to tell them apart."))
    return _page(child, rename=form), form.status


@pages.post("/move")
@audience(Audience.ADULT)
def move(child_id: int) -> ResponseReturnValue:
    child = my_child(child_id)
    form = MoveForm(child)
    if form.accepted():
        try:
            children.move_child(child_id, int(form.to_class.data))
            return _done(child, gettext("The child has moved, with all their results."))
        except NameTakenError:
            add_error(
                form.to_class, gettext("That class has a child of this name. Rename one of them first.")
            )
    return _page(child, move=form), form.status


@pages.post("/archive")
@audience(Audience.ADULT)
def archive(child_id: int) -> ResponseReturnValue:
    child, archived = my_child(child_id), SwitchForm().on.data
    children.archive_child(child_id, archived)
    return _done(child, gettext("The child is archived.") if archived else gettext("The child is back."))


@pages.post("/merge")
@audience(Audience.ADULT)
def merge(child_id: int) -> ResponseReturnValue:
    child = my_child(child_id)
    form = MergeForm(child)
    if form.accepted():
        if form.into.data:
            children.merge_child(child_id, int(form.into.data))
            return _done(child, gettext("The two are now one child, with the results of both."))
        add_error(form.into, gettext("Choose the name to keep."))
    return _page(child, merge=form), form.status


@pages.post("/erase")
@audience(Audience.ADULT)
def erase(child_id: int) -> ResponseReturnValue:
    child, form = my_child(child_id), EraseForm()
    if form.accepted():
        if name_key(form.typed_name.cleaned) == child.name_key:
            children.erase_child(child_id)
            return _done(child, gettext("The child and their results are erased."))
        add_error(form.typed_name, gettext("That is not this child's name, so nothing was erased."))
    return _page(child, erase=form), form.status


def _page(child: Child, **sent: PageForm) -> str:
    forms = {
        "rename": RenameForm(formdata=None, obj=child),
        "move": MoveForm(child, formdata=None),
        "merge": MergeForm(child, formdata=None),
        "erase": EraseForm(formdata=None),
    }
    return render_template(
        "people/child.html", child=child, school_class=my_class(child.class_id), **forms | sent
    )


def _done(child: Child, message: str) -> ResponseReturnValue:
    flash(message)  # it travels in the cookie, so it names nobody
    return to_class(child.class_id)
