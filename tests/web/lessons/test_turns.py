"""On the real server, moves take turns; but none can keep the others from theirs."""

import socket
from contextlib import closing
from threading import Event, Lock, Semaphore, Thread
from urllib.parse import urlencode

import pytest

from mathdice.services import giving_way
from mathdice.storage.games import StoredAction
from tests.support.browser import serving
from tests.support.games import roll, stored
from tests.support.remote import Wire, reach

BY_SCRIPT = {"X-Fragment": "1"}


@pytest.fixture
def server(app):
    with serving(app) as server:
        yield server


class Line:
    """A lock that is strictly first come, first served, and says when somebody has to wait."""

    def __init__(self):
        self.joined, self._guard, self._queue = Semaphore(0), Lock(), []

    def acquire(self, timeout):
        with self._guard:
            self._queue.append(mine := Event())
            (mine.set if len(self._queue) == 1 else self.joined.release)()
        return mine.wait(60)

    def release(self):
        with self._guard:
            del self._queue[0]
            if self._queue:
                self._queue[0].set()


def begin_to_send(server, device, action, fields):
    """A connection that has sent all of a press but its last two characters."""
    name, form = device.app.config["SESSION_COOKIE_NAME"], urlencode(fields)
    line = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    line.sendall(
        f"POST {action} HTTP/1.1\r\nHost: localhost\r\n"
        f"Cookie: {name}={device.http.get_cookie(name).value}\r\n"
        "X-Fragment: 1\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        f"Content-Length: {len(form)}\r\n\r\n{form[:-2]}".encode()
    )
    return closing(line)


def test_a_press_that_is_cut_short_holds_nobody_up_and_is_no_press(trio, server, app):
    action, fields = roll(trio[0], 1, 2, 3).request_for("Check")
    fields = {name: value for name, value in fields.items() if name != "sum"} | {"sum": "1 2"}
    with begin_to_send(server, trio[0], action, fields) as line:
        assert reach(Wire(server.port), trio[1]).get("/games/1/view", headers=BY_SCRIPT).status == 200
        assert not giving_way._play.locked()
        line.shutdown(socket.SHUT_WR)
        assert line.recv(12) == b"HTTP/1.1 400"
    assert stored(app, StoredAction.verdict) == ["rolled"]


def test_a_move_goes_ahead_when_the_one_before_it_is_stuck(trio, server, app):
    with giving_way.as_a_move():
        reach(Wire(server.port), trio[0]).post(*trio[0].request_for("Roll"), headers=BY_SCRIPT)
    assert stored(app, StoredAction.verdict) == ["rolled"]


def test_a_move_goes_before_the_pushes_and_polls_that_are_queueing(monkeypatch):
    lines = {name: Line() for name in ("_play", "_behind_moves", "_behind_pushes")}
    for name, line in lines.items():
        monkeypatch.setattr(giving_way, name, line)
    order, threads = [], []

    def queue(name, turn, behind):
        def job():
            with turn():
                order.append(name)

        threads.append(Thread(target=job))
        threads[-1].start()
        assert lines[behind].joined.acquire(timeout=30)

    with giving_way.after_pushes():
        queue("poll", giving_way.after_pushes, "_behind_pushes")
        queue("push", giving_way.after_moves, "_behind_moves")
        queue("move", giving_way.as_a_move, "_play")
        assert order == []
    for thread in threads:
        thread.join()
    assert order == ["move", "push", "poll"]
