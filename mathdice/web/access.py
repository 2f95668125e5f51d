"""Holding every request to its route's audience."""

import hashlib
from datetime import timedelta

from flask import Flask, abort, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import CSRFProtect

from mathdice.web.audience import Audience, audience_of
from mathdice.web.gate import pass_gate
from mathdice.web.visitor import signed_in

_csrf = CSRFProtect()


def init_app(app: Flask) -> None:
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
    who = audience_of(current_app.view_functions[request.endpoint]) or abort(403)
    if who is not Audience.ANYONE and signed_in() is None:
        return abort(403) if request.method == "POST" else redirect(url_for("entry.welcome"))
    if request.method == "POST":
        _csrf.protect()
    return pass_gate() if who is Audience.ADULT else None
