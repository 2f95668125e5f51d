"""Holding every request to its route's audience."""

import hashlib
from datetime import timedelta
from io import BytesIO
from typing import IO

from flask import Flask, Request, abort, current_app, g, redirect, request
from flask.typing import ResponseReturnValue
from flask_wtf import CSRFProtect

from mathdice.services.people.sign_in import Visitor
from mathdice.web.audience import Audience, audience_of
from mathdice.web.gate import pass_gate
from mathdice.web.visitor import home_address, signed_in, visitor

_csrf = CSRFProtect()


class _InMemoryRequest(Request):
    def _get_file_stream(self, *_details: object, **_named: object) -> IO[bytes]:
        return BytesIO()  # Werkzeug would put a big upload in a temporary file


def init_app(app: Flask) -> None:
    app.request_class = _InMemoryRequest
    installation = hashlib.sha256(f"cookie {app.secret_key!r}".encode()).hexdigest()[:8]
    app.config.update(
        # Cookies ignore ports, so two installations on one computer need two names.
        SESSION_COOKIE_NAME=f"mathdice_{installation}",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # the longest that browsers allow
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_TIME_LIMIT=None,  # tablets sleep for longer than any limit
        WTF_CSRF_CHECK_DEFAULT=False,
    )
    _csrf.init_app(app)
    app.before_request(_check)


def _check() -> ResponseReturnValue | None:
    if request.endpoint is None:
        return None  # Flask goes on to answer 404 or 405
    view = current_app.view_functions[request.endpoint]
    who = audience_of(view) or abort(403)
    if who is not Audience.ANYONE and not _belongs(signed_in(), who):
        return redirect(home_address()) if request.method != "POST" and not _lost_adult(who) else abort(403)
    if request.method == "POST":
        request.max_content_length = request.max_form_memory_size = getattr(view, "upload_bytes", None)
        _csrf.protect()
        if sent := request.form.get("csrf_token"):
            g.csrf_token = sent  # it never expires, so the reply need not sign another
    return pass_gate() if _behind_gate(who) else None


def _behind_gate(who: Audience) -> bool:
    if request.endpoint == "start.show":  # it lists the class and adds to it; a home leaves it open
        return visitor().has_pin
    return who in (Audience.ADULT, Audience.OWNER)


def _belongs(browser: Visitor | None, who: Audience) -> bool:
    if browser is None:
        return False
    if who is Audience.CHILD:
        return browser.class_id is not None
    if who is Audience.OWNER:
        return browser.owner
    return who is Audience.PLAYER or browser.adult_id is not None


def _lost_adult(who: Audience) -> bool:
    """A colleague at the owner's page is told so. Everybody else is simply taken to their own."""
    return who is Audience.OWNER and _belongs(signed_in(), Audience.ADULT)
