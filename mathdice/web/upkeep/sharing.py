"""Letting other devices join, and the addresses and QR codes that they join by."""

import ipaddress
import re
import sys
from functools import lru_cache
from urllib.parse import urlsplit

import segno
from flask import Blueprint, abort, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from markupsafe import Markup
from wtforms import HiddenField

from mathdice.desktop.network import vpn_is_on
from mathdice.services.transaction import Transaction
from mathdice.services.upkeep.local_name import name_works
from mathdice.services.upkeep.sharing import LOOPBACK, built_in_server, origin, share, sharing
from mathdice.services.upkeep.trouble import in_trouble
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.visitor import signed_in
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
    server = built_in_server()
    arrived = server and server.arrivals.count(but=[*own_addresses(), request.remote_addr or ""])
    return render_template("sharing/page.html", arrived=arrived, vpn=vpn_is_on(), system=sys.platform)


@pages.before_app_request
def _note_arrival() -> None:
    if (
        request.remote_addr != LOOPBACK
        and not current_app.config["PUBLIC_URL"]
        and (server := built_in_server())
    ):
        server.arrivals.note(request.remote_addr or "", by_name=came_by(server.announcer.name))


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
    """The address at which other devices reach a page, or None while they cannot.

    By number, which every tablet can use. Those that can reach the name move there by themselves.
    """
    now = sharing()
    if now is None or not (on_this_computer() or now.moved_from or came_by(now.name)):
        return request.host_url.rstrip("/") + path  # it works for this browser, and so for the others
    return origin(now.addresses[0], now.port) + path if now.addresses else None


@pages.app_template_global()
def lasting_origin() -> str | None:
    """For paper, which outlasts a number: the name, once tablets have been seen to reach it."""
    now = sharing()
    return origin(now.name, now.port) if now and now.name and name_works() else None


@pages.app_template_global()
def lost_its_port() -> bool:
    """Children are not told. Nor is anybody while the database cannot say what the port was."""
    who = signed_in()
    return bool(who and who.adult_id and not in_trouble() and (now := sharing()) and now.port_moved)


def came_by(name: str) -> bool:
    return bool(name) and request.host.lower().partition(":")[0] == name


def own_addresses() -> list[str]:
    now = sharing()
    return [LOOPBACK, *(now.addresses if now else ())]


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
