"""Signing in with a name and password, and signing out."""

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, lazy_gettext
from wtforms import PasswordField
from wtforms.validators import InputRequired

from mathdice.services.classroom import leaving
from mathdice.services.people import adults
from mathdice.services.people.throttle import TooManyGuessesError
from mathdice.services.transaction import Transaction
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.visitor import browser_key, home_address, sign_in_as, visitor
from mathdice.web.access.writing import writes, writing
from mathdice.web.people.forms import name_field, too_many_tries
from mathdice.web.rendering.fields import PageForm, add_error

pages = Blueprint("password", __name__)


class SignInForm(PageForm):
    name = name_field(lazy_gettext("Your name"))
    password = PasswordField(lazy_gettext("Password"), [InputRequired(lazy_gettext("Type your password."))])


@pages.route("/sign-in", methods=["GET", "POST"])
@audience(Audience.ANYONE)
def sign_in() -> ResponseReturnValue:
    form, status = SignInForm(), None
    if form.accepted():
        name, password = form.name.cleaned, form.password.data or ""
        try:
            if checked := adults.check_password(name, password, browser_key(), request.remote_addr or ""):
                with writing() as tx:
                    if token := adults.sign_in(tx, checked):
                        sign_in_as(tx, token)
                        return redirect(home_address(), 303)
            add_error(form.password, gettext("That name and password do not go together."))
        except TooManyGuessesError:
            add_error(form.password, too_many_tries())
            status = 429
    return render_template("people/sign_in.html", form=form), status or form.status


@pages.post("/sign-out")
@audience(Audience.ADULT)
@writes
def sign_out(tx: Transaction) -> ResponseReturnValue:
    leaving.sign_out(tx, visitor())
    session.clear()
    return redirect(url_for("entry.welcome"), 303)
