"""The gate between a screen that children have been handed and the adults' pages."""

import re

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField, StringField

from mathdice.services.sign_in import set_handed_over
from mathdice.web.audience import Audience, audience
from mathdice.web.fields import PageForm
from mathdice.web.visitor import visitor

pages = Blueprint("gate", __name__)

# For adults who cannot press and hold, or have no JavaScript. Holding the button types it in.
QUESTION, ANSWER = "17 × 6", "102"


class GateForm(PageForm):
    gate_answer = StringField()
    next = HiddenField()


def pass_gate() -> ResponseReturnValue | None:
    """None if the request may go on; otherwise the gate, which repeats the request once it is opened."""
    if not visitor().handed_over:
        return None
    answer = GateForm().gate_answer.data
    if answer and answer.strip() == ANSWER:
        set_handed_over(visitor(), False)
        return None
    if request.method == "POST":
        action = request.full_path
        kept = [
            pair for pair in request.form.items(multi=True) if pair[0] not in ("gate_answer", "csrf_token")
        ]
    else:
        action, kept = url_for("gate.go_through"), [("next", request.full_path.rstrip("?"))]
    page = render_template("entry/gate.html", action=action, kept=kept, wrong=answer is not None)
    return page, 403 if request.method == "POST" else 200


def hand_over() -> ResponseReturnValue | None:
    """Give the children this screen, as a game page opens. Returns a page that must come first, if any."""
    set_handed_over(visitor(), True)
    return None


@pages.post("/gate")
@audience(Audience.ADULT)
def go_through() -> ResponseReturnValue:
    path = GateForm().next.data or ""
    on_this_site = re.fullmatch(r"/(?![/\\])[!-~]*", path)
    return redirect(path if on_this_site else url_for("start.show"), 303)


@pages.app_template_global()
def gate_question() -> tuple[str, str]:
    return QUESTION, ANSWER
