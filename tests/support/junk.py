"""Junk, and finding every page and form to throw it at."""

import re
from collections import deque
from dataclasses import dataclass
from io import BytesIO
from urllib.parse import parse_qsl, quote, urljoin, urlsplit

from bs4 import BeautifulSoup
from werkzeug.exceptions import HTTPException

from tests.support.client import _fields

FILLER = "Adalberta"  # serves as a password, and as the name that confirms erasing
A_FILE = object()
JUNK = [
    *("", " ", "A\0da", "\0", "\ud800", "-1", "0", "2", "9" * 12, "9" * 5000, "1e999", "²", "٣"),
    *("9999-12-31", "0001-01-01", "<script>'\"%s{{", "a\r\nb: c", "//[", "\u202e\U0010ffff", A_FILE),
]


@dataclass
class Form:
    method: str
    action: str
    fields: dict
    typed: list  # the fields that people type in
    page: str


def encoded(text):
    return quote(text.encode(errors="surrogatepass"), safe="")


def body_of(fields):
    """Encoded here, as no client library would send a lone surrogate."""
    if A_FILE not in fields.values():
        return {"data": query_of(fields), "content_type": "application/x-www-form-urlencoded"}
    file = (BytesIO(b"PK\x03\x04\0\xff"), "junk.xlsx")
    return {"data": {name: file if value is A_FILE else value for name, value in fields.items()}}


def query_of(fields):
    return "&".join(
        f"{encoded(name)}={encoded(value)}" for name, value in fields.items() if value is not A_FILE
    )


def address(rule, values=(), otherwise="1"):
    return re.sub(r"<(?:[^:>]+:)?(\w+)>", lambda found: dict(values).get(found[1], otherwise), rule.rule)


def endpoint_of(app, method, path):
    try:
        return app.url_map.bind("localhost").match(urlsplit(path).path, method)[0]
    except HTTPException:
        return None


def find_forms(app, send, first_page):
    """One form of each shape, from every route, link and form that leads to a page. A link is a GET form."""
    forms, seen = {}, set()
    pages = [address(rule, (), n) for n in "12" for rule in app.url_map.iter_rules() if "GET" in rule.methods]
    waiting = deque(("GET", path, None) for path in dict.fromkeys([first_page, *pages]))
    while waiting:
        method, path, fields = waiting.popleft()
        reply = send(method, path, **(body_of(fields) if fields else {}))
        if reply.location and reply.location not in seen:
            seen.add(reply.location)
            waiting.append(("GET", reply.location, None))
        for form in _forms_in(reply.html, path):
            endpoint = endpoint_of(app, form.method, form.action)
            shape = (form.method, endpoint, *sorted({re.sub(r"\d+", "", name) for name in form.fields}))
            if endpoint and shape not in forms:
                forms[shape] = form
                if form.method == "GET":
                    waiting.append(("GET", f"{form.action}?{query_of(form.fields)}", None))
                else:
                    waiting.append(("POST", form.action, form.fields))
    return [form for form in forms.values() if form.fields]


def _forms_in(html, path):
    page = BeautifulSoup(html, "lxml")
    for link in page.select("a[href^='/'], a[href^='?']"):
        target = urlsplit(urljoin(path, link["href"]))
        yield Form("GET", target.path, dict(parse_qsl(target.query)), [], path)
    for form in page.select("form"):
        controls = form.select(
            "input[name]:not([type=hidden], [type=radio], [type=checkbox]), textarea[name]"
        )
        typed = list({re.sub(r"\d+", "", c["name"]): c["name"] for c in reversed(controls)}.values())
        fields = dict(_fields(form))
        # Filled in, so that junk in one field is not turned away for want of another.
        fields |= {name: fields.get(name, "").strip() or FILLER for name in typed}
        fields |= {box["name"]: box.get("value", "") for box in form.select("input[type=checkbox][name]")}
        fields |= {box["name"]: box.select("option")[-1]["value"] for box in form.select("select[required]")}
        method = form.get("method", "get").upper()
        for button in [*form.select("button:not([form])"), *page.select(f"button[form='{form.get('id')}']")]:
            pressed = {button["name"]: button.get("value", "")} if button.get("name") else {}
            action = urljoin(path, button.get("formaction") or form.get("action", ""))
            yield Form(
                method, action.partition("?")[0] if method == "GET" else action, fields | pressed, typed, path
            )
