"""Letting other devices join, and the addresses and QR codes that they join by."""

import ipaddress
import re
from functools import lru_cache
from urllib.parse import urlsplit

import segno
from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from markupsafe import Markup
from wtforms import HiddenField

from mathdice.services.transaction import Transaction
from mathdice.services.upkeep.sharing import origin, share, sharing
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.writing import writes
from mathdice.web.rendering.fields import SwitchForm

pages = Blueprint("sharing", __name__)
pages.add_app_template_global(sharing)


class SharingForm(SwitchForm):
    address = HiddenField()
    back = HiddenField()


@pages.get("/devices")
@audience(Audience.ADULT)
def show() -> str:
    return render_template("sharing/page.html")


@pages.post("/devices")
@audience(Audience.OWNER)
@writes
def switch(tx: Transaction) -> ResponseReturnValue:
    form = SharingForm()
    if not (form.on.data or on_this_computer()):
        abort(403)  # it would shut this browser out
    try:
        share(tx, form.on.data, form.address.data or "")
    except OSError:
        flash(
            gettext("Another program is using this port on the network. Start MathDice with another --port.")
        )
    back = form.back.data or ""
    return redirect(back if re.fullmatch(r"(/[a-z0-9-]+)+", back) else url_for("sharing.show"), 303)


@pages.app_template_global()
def shared_address(path: str = "") -> str | None:
    """The address at which other devices reach a page, or None while they cannot."""
    now = sharing()
    if now is None or not (on_this_computer() or now.moved_from):
        return request.host_url.rstrip("/") + path  # it works for this browser, and so for the others
    return origin(now.addresses[0], now.port) + path if now.addresses else None


@pages.app_template_global()
@lru_cache(maxsize=256)  # a live page draws the same one every few seconds
def qr_code(address: str) -> Markup:
    code = segno.make_qr(address, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


@pages.app_template_global()
def on_this_computer() -> bool:
    host = urlsplit(request.host_url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback or ipaddress.ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"
