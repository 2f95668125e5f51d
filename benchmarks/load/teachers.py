"""Teachers: running a lesson, watching it, and fetching heavy things in the middle of it."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from random import Random
from time import perf_counter

from benchmarks.load.browser import Browser, Page, PageError
from benchmarks.load.children import Child
from benchmarks.load.school import SchoolClass
from benchmarks.load.tally import Tally

MONITOR_SECONDS = 2  # as in the monitor's page
REST_SECONDS = 5  # between one heavy job and the next


class Teacher:
    def __init__(self, port: int, school_class: SchoolClass) -> None:
        self.browser, self._class = Browser(port), school_class
        self.children = [Child(port, child_id) for child_id in school_class.child_ids]
        self._lesson = self._home = Page("", "")

    async def open_lesson(self) -> None:
        self._home = await self.browser.get(f"/sign-in/{self._class.link}")
        self._lesson = await self.browser.press(await self._class_page(), "/lessons$")

    async def let_class_in(self) -> None:
        """All at once, each by typing the code and tapping their name."""
        code = re.findall(r'class="code"[^>]*>([^<]+)', self._lesson.text)[0]
        await asyncio.gather(*(child.sign_in(code) for child in self.children))

    async def seat_class(self, *, climb: bool) -> None:
        values = {"size": "4"} | ({"rules-way": "climb"} if climb else {})
        await self.browser.press(self._lesson, r"/lessons/\d+$", values)
        for child in self.children:
            await child.go_to_table()

    async def watch(self, tally: Tally, random: Random) -> None:
        await asyncio.sleep(random.uniform(0, MONITOR_SECONDS))
        while True:
            with tally.counting_errors():
                began = perf_counter()
                await self.browser.get(self._lesson.path, header="X-Refresh")
                tally.monitors.append(perf_counter() - began)
            await asyncio.sleep(MONITOR_SECONDS)

    async def dashboard(self) -> Page:
        return await self.browser.get(_first(self._home.links("missed-sums"), "the dashboard"))

    async def export(self) -> None:
        links = (await self.dashboard()).links(r"\.(csv|xlsx)\b")
        _first(links, "an export")
        for link in links:
            await self.browser.get(link)

    async def backup(self) -> None:
        page = await self.browser.get(_first(self._home.links("^/settings"), "the settings"))
        for _ in range(2):  # the download may be on a page of its own
            if re.search(r'action="[^"]*backup', page.text):
                page = await self.browser.press(page, "backup")
            else:
                page = await self.browser.get(_first(page.links("backup|records"), "a backup"))
            if not page.text:
                return
        raise PageError("no backup was sent")

    async def _class_page(self) -> Page:
        return await self.browser.get(f"/classes/{self._class.id}")


async def do_job(name: str, job: Callable[[], Awaitable[object]], tally: Tally) -> None:
    with tally.counting_errors():
        began = perf_counter()
        await job()
        tally.jobs[name].append((began, perf_counter()))


def _first(links: list[str], what: str) -> str:
    if not links:
        raise PageError(f"no link to {what}")
    return links[0]
