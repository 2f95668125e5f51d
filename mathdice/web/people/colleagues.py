"""The owner invites adults and removes them."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, lazy_gettext

from mathdice.services.people import colleagues
from mathdice.services.people.adults import all_adults, find_adult
from mathdice.services.people.classes import NameTakenError
from mathdice.storage.people import Adult
from mathdice.web.audience import Audience, audience
from mathdice.web.fields import PageForm, add_error
from mathdice.web.people.forms import adults_name_taken, name_field, new_password_field
from mathdice.web.sharing import shared_address
from mathdice.web.visitor import sign_in_as, signed_in

pages = Blueprint("colleagues", __name__)


class InviteForm(PageForm):
    name = name_field(lazy_gettext("Their name"))


class NewcomerForm(PageForm):
    name = name_field(lazy_gettext("Your name"), lazy_gettext("You will sign in with it."))
    password = new_password_field(lazy_gettext("New password"))


@pages.route("/adults", methods=["GET", "POST"])
@audience(Audience.OWNER)
def show() -> ResponseReturnValue:
    form = InviteForm()
    if form.accepted():
        try:
            return _link_page(form.name.cleaned, colleagues.invite(form.name.cleaned))
        except NameTakenError:
            add_error(form.name, adults_name_taken())
    others = [adult for adult in all_adults() if not adult.owner]
    return render_template("people/adults.html", form=form, others=others), form.status


@pages.post("/adults/<int:adult_id>/link")
@audience(Audience.OWNER)
def new_link(adult_id: int) -> str:
    return _link_page(_colleague(adult_id).name, colleagues.invite_again(adult_id))


@pages.route("/adults/<int:adult_id>/remove", methods=["GET", "POST"])
@audience(Audience.OWNER)
def remove(adult_id: int) -> ResponseReturnValue:
    adult = _colleague(adult_id)
    if request.method != "POST":
        return render_template("people/remove_adult.html", adult=adult)
    colleagues.remove_adult(adult_id)
    flash(gettext("The adult is removed and signed out."))
    return redirect(url_for(".show"), 303)


@pages.route("/invitation/<token>", methods=["GET", "POST"])
@audience(Audience.ANYONE)
def accept(token: str) -> ResponseReturnValue:
    """Only sending the form spends the link, so a chat app's preview does no harm."""
    adult = colleagues.invited_adult(token)
    if adult is None:
        return render_template("people/invitation_spent.html"), 410
    form = NewcomerForm(obj=adult)
    if form.accepted():
        try:
            mine = colleagues.accept_invitation(
                token, form.name.cleaned, form.password.data or "", signed_in()
            )
        except NameTakenError:
            add_error(form.name, adults_name_taken())
        else:
            sign_in_as(mine or abort(410))
            return redirect(url_for("classes.current"), 303)
    return render_template("people/invitation.html", form=form), form.status


def _colleague(adult_id: int) -> Adult:
    adult = find_adult(adult_id)
    return adult if adult and not adult.owner else abort(404)


def _link_page(name: str, token: str) -> str:
    """Only the token's hash is stored, so this is the one time that the link can be shown."""
    path = url_for("colleagues.accept", token=token)
    address = shared_address(path) or request.host_url.rstrip("/") + path
    return render_template(
        "people/invitation_link.html", who={"name": name}, address=address, days=colleagues.INVITATION_DAYS
    )
