"""Getting in, and the pages that need no sign-in."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mathdice.services.links import use_link
from mathdice.web.audience import Audience, audience
from mathdice.web.visitor import sign_in_as, signed_in

pages = Blueprint("entry", __name__)


@pages.get("/welcome")
@audience(Audience.ANYONE)
def welcome() -> ResponseReturnValue:
    return redirect(url_for("start.show")) if signed_in() else render_template("entry/welcome.html")


@pages.get("/sign-in/<token>")
@audience(Audience.ANYONE)
def follow_link(token: str) -> ResponseReturnValue:
    if request.method == "HEAD":  # link previews must not spend it
        return ""
    if browser_token := use_link(token, replacing=signed_in()):
        sign_in_as(browser_token)
    if signed_in():
        return redirect(url_for("start.show"))
    return render_template("entry/welcome.html", link_spent=True), 410


@pages.get("/how-to-play")
@audience(Audience.ANYONE)
def how_to_play() -> str:
    return render_template("entry/how_to_play.html")
