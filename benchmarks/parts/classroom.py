"""Setting up a lesson of made-up children through the pages."""

import re
from contextlib import closing
from sqlite3 import connect

from benchmarks.parts.own_server import OwnServer
from benchmarks.parts.plain_browser import Browser, Page
from mathdice.storage.connecting import DATABASE_FILE


def seat_a_class(server: OwnServer, link: str, size: int) -> tuple[Browser, list[Browser]]:
    """The teacher's browser and each child's, at tables of four."""
    teacher = Browser(server)
    teacher.go(link)
    names = [f"Kid{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(size)]
    token = csrf_token(teacher.go("/class"))
    for name in names:
        teacher.send("/classes/1/list/add", {"csrf_token": token, "name": name, "add": "0"})
    lobby = teacher.submit(teacher.go("/lesson"), "/lessons")
    with closing(connect(server.folder / DATABASE_FILE)) as database:
        [(code,)] = database.execute("SELECT code FROM lessons")
        ids = [str(child) for (child,) in database.execute("SELECT id FROM children")]
    children = [Browser(server) for _ in ids]
    for child, child_id in zip(children, ids, strict=True):
        child.submit(child.submit(child.go("/join"), "/join", code=code), "/name", child=child_id)
    teacher.submit(lobby, "/lessons/1", size="4")
    return teacher, children


def csrf_token(page: Page) -> str:
    return str(re.findall(r'name="csrf_token" value="([^"]+)"', page.html)[0])
