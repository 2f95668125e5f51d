"""A browser with no JavaScript, which sends the forms that the pages hold."""

from contextlib import closing
from dataclasses import dataclass, field
from html.parser import HTMLParser
from http.client import HTTPConnection
from urllib.parse import urlencode

from benchmarks.parts.own_server import OwnServer

FORM_TYPE = "application/x-www-form-urlencoded"


@dataclass
class Form:
    action: str
    fields: dict[str, str] = field(default_factory=dict)
    buttons: list[str] = field(default_factory=list)  # their values


class Page(HTMLParser):
    def __init__(self, status: int, location: str, html: str) -> None:
        super().__init__()
        self.status, self.location, self.html = status, location, html
        self._forms: list[Form] = []
        self._select = ""
        self.feed(html)

    def form(self, ending: str) -> Form | None:
        return next((form for form in self._forms if form.action.endswith(ending)), None)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "form":
            self._forms.append(Form(given.get("action", "")))
        if not self._forms:
            return
        form, name, value = self._forms[-1], given.get("name", ""), given.get("value", "")
        if tag == "select":
            self._select = name
        elif tag == "option" and ("selected" in given or self._select not in form.fields):
            form.fields[self._select] = value
        elif tag == "button":
            form.buttons.append(value)
        elif (
            tag == "input" and name and ("checked" in given or given.get("type") not in ("radio", "checkbox"))
        ):
            form.fields[name] = value


class Browser:
    def __init__(self, server: OwnServer) -> None:
        self.server, self.cookie = server, ""

    def connect(self) -> HTTPConnection:
        if (port := self.server.port) is None:
            raise ConnectionError("The server is down")
        return HTTPConnection("127.0.0.1", port, timeout=30)

    def send(self, path: str, fields: dict[str, str] | None = None) -> Page:
        """One request: a POST if it has fields."""
        with closing(self.connect()) as connection:
            method, body = ("GET", None) if fields is None else ("POST", urlencode(fields))
            connection.request(method, path, body, {"Cookie": self.cookie, "Content-Type": FORM_TYPE})
            reply = connection.getresponse()
            self.cookie = reply.getheader("Set-Cookie", self.cookie).partition(";")[0]
            return Page(reply.status, reply.getheader("Location", ""), reply.read().decode())

    def go(self, path: str, fields: dict[str, str] | None = None) -> Page:
        page = self.send(path, fields)
        return self.go(page.location) if page.location else page

    def submit(self, page: Page, ending: str, **values: str) -> Page:
        form = page.form(ending)
        if form is None:
            raise RuntimeError(f"A page with status {page.status} has no form for {ending}")
        return self.go(form.action, form.fields | values)
