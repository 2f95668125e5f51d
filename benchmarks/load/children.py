"""Made-up children, who play from what their pages show."""

import asyncio
import re
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from random import Random
from time import perf_counter

from benchmarks.load.browser import PATIENCE_SECONDS, Browser, Page, PageError
from benchmarks.load.tally import Move, Tally
from mathdice.rules.ways import ways, write_way

REPORT_SECONDS = 15  # as in the page's script
OVERLOOKS, SLIPS = 0.1, 0.1  # how often a child misses a number, and types a wrong sum


class Child:
    def __init__(self, port: int, child_id: int) -> None:
        self.browser, self.id = Browser(port), child_id
        self.view = Page("", "")
        self.game_id = self.version = 0
        self.just_said = False
        self.streaming = asyncio.Event()
        self.awaited: dict[tuple[int, int], float] = {}  # others' moves not yet shown, and when each was sent

    async def sign_in(self, code: str) -> None:
        names = await self.browser.press(await self.browser.get("/join"), "/join$", {"code": code})
        await self.browser.press(names, "/name$", {"child": str(self.id)})

    async def go_to_table(self) -> None:
        page = await self.browser.get("/me")
        if not page.path.startswith("/games/"):
            raise PageError("a child has no table")
        self.show(int(page.path.rpartition("/")[2]), page.text)

    def show(self, game_id: int, text: str) -> None:
        if (game_id, version := int(_read(r'data-version="(\d+)', text))) >= (self.game_id, self.version):
            self.game_id, self.version, self.view = game_id, version, Page(f"/games/{game_id}", text)

    async def listen(self, tally: Tally) -> None:
        while True:
            with tally.counting_errors():
                await self._follow_stream(tally)
                continue
            await asyncio.sleep(1)

    async def report(self, tally: Tally, random: Random) -> None:
        await asyncio.sleep(random.uniform(0, REPORT_SECONDS))
        while True:
            with tally.counting_errors():
                # It is not shown, or it would hide a lost push.
                await self.browser.get(self._address("view"), header="X-Fragment")
            await asyncio.sleep(REPORT_SECONDS)

    async def _follow_stream(self, tally: Tally) -> None:
        game_id = self.game_id
        async for event in self.browser.events(self._address("stream")):
            arrived = perf_counter()
            self.streaming.set()
            if event.startswith("data:"):
                self.show(game_id, event)
                for move in [move for move in self.awaited if move <= (self.game_id, self.version)]:
                    tally.pushes.append(arrived - self.awaited.pop(move))
            elif event.startswith("event: elsewhere"):
                self.streaming.clear()
                await self.go_to_table()
            elif event.startswith("event: full"):
                raise PageError("a stream was refused")

    def _address(self, what: str) -> str:
        tag = _read('data-tag="([^"]*)', self.view.text)
        return f"{self.view.path}/{what}?shown={tag}"


def at_tables(children: Sequence[Child]) -> list[list[Child]]:
    tables = defaultdict(list)
    for child in children:
        tables[child.game_id].append(child)
    return list(tables.values())


async def beats(pace: float, seconds: float, random: Random) -> AsyncIterator[None]:
    """The times at which one table acts. A slow answer does not put off the later ones."""
    ends, due = perf_counter() + seconds, perf_counter() + random.uniform(0, pace)
    while max(due, perf_counter()) < ends:
        await asyncio.sleep(due - perf_counter())
        yield
        due += random.uniform(0.5, 1.5) * pace


async def play(table: Sequence[Child], pace: float, seconds: float, tally: Tally, random: Random) -> None:
    choices = Random(random.random())
    async for _ in beats(pace, seconds, random):
        with tally.counting_errors():
            await _in_step(table)
            await _act(table, tally, choices)
    with tally.counting_errors():
        await _in_step(table)


async def _in_step(table: Sequence[Child]) -> None:
    """Wait until every device shows the same moment, which they nearly always do already."""
    gives_up = perf_counter() + PATIENCE_SECONDS
    while len({(child.game_id, child.version) for child in table}) > 1 or any(
        child.awaited or not child.streaming.is_set() for child in table
    ):
        if perf_counter() > gives_up:
            for child in table:
                child.awaited.clear()
            raise PageError("a move never reached another device")
        await asyncio.sleep(0.02)


async def _act(table: Sequence[Child], tally: Tally, random: Random) -> None:
    able = [child for child in table if re.search('id="(roll|sum|again)"', child.view.text)]
    if not able:
        raise PageError("nobody at a table can move")
    child = random.choice(able)
    if 'id="again"' in child.view.text:
        page = await child.browser.press(child.view, "/again$")
        child.show(int(page.path.rpartition("/")[2]), page.text)
        return
    address, fields = child.view.form("/move$")
    fields |= _decide(child.view.text, random, may_slip=not child.just_said)  # the same slip again is no move
    child.just_said = fields["do"] == "check"
    game_id, version, sent = child.game_id, child.version + 1, perf_counter()
    for other in table:
        if other is not child:
            other.awaited[game_id, version] = sent
    reply = await child.browser.post(address, fields, fragment=True)
    seconds = perf_counter() - sent
    if int(_read(r'data-version="(\d+)', reply.text)) < version:
        for other in table:
            other.awaited.clear()
        raise PageError("a move changed nothing")
    child.show(game_id, reply.text)
    tally.moves.append(Move(game_id, version, int(fields["seat"]), fields["do"], sent, seconds))


def _decide(view: str, random: Random, *, may_slip: bool) -> dict[str, str]:
    if 'id="roll"' in view:
        return {"do": "roll"}
    dice = re.findall(r'class="die(?: lit)?" data-face="(\d)', _read(r'(?s)id="dice"(.*?)</div>', view))
    number = int(_read(r'(?s)id="sum".*?<b[^>]*>(\d+)', view))
    found, luck = ways(tuple(map(int, dice)), number), random.random()
    if not found or luck < OVERLOOKS:
        return {"do": "no_way"}
    if luck > 1 - SLIPS and may_slip:
        return {"do": "check", "sum": write_way((*found[0], 1))}
    return {"do": "check", "sum": write_way(found[0])}


def _read(pattern: str, text: str) -> str:
    if found := re.search(pattern, text):
        return found[1]
    raise PageError(f"a game page lacks {pattern}")
