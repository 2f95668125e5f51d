"""Error pages that say what happened and lead back to the game."""

from flask import Flask, Response, make_response, render_template
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException


def init_app(app: Flask) -> None:
    app.register_error_handler(HTTPException, _explain)


def _explain(error: HTTPException) -> Response:
    page = render_template("entry/error.html", status=error.code, stale=isinstance(error, CSRFError))
    return make_response(page, error.code or 500, error.get_headers())
