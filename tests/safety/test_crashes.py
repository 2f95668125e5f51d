import asyncio
from random import Random

import pytest

from benchmarks import crash, fuzz
from benchmarks.parts.audit import audit
from benchmarks.parts.browser import Browser, Page
from benchmarks.parts.own_server import SERVE, OwnServer, settings_for
from tests.support.games import roll, say, start


def test_no_acknowledged_move_is_lost_or_doubled_by_a_kill(tmp_path):
    figures = asyncio.run(crash.run(tmp_path, kills=3, children=8, seed=1))
    assert min(figures["plain_moves"], figures["script_moves"]) > 0
    assert (figures["lost_moves"], figures["extra_moves"], figures["faults"]) == (0, 0, [])


@pytest.mark.parametrize("headers", [{}, {"X-Fragment": "1"}])
def test_only_a_move_that_the_server_took_counts_as_acknowledged(owner, headers):
    action, fields = roll(start(owner, "Ada"), 1, 2, 3).request_for("Check")

    def accepted(key, text, same_again=False):
        reply = owner.http.post(action, data={**fields, "key": key, "sum": text}, headers=headers)
        page = Page(action, reply.text, reply.status_code, reply.location or "").checked()
        return crash.accepted(page, same_again=same_again)

    assert accepted("wrong", "1+2")
    assert not accepted("again", "1+2", same_again=True)
    assert accepted("right", "1")
    assert accepted("right", "1")  # sent again after a lost answer
    assert not accepted("late", "1")


def test_nothing_is_sent_once_the_server_has_been_killed(tmp_path):
    server = OwnServer(SERVE, settings_for(tmp_path))
    server.start()
    server.kill()
    with pytest.raises(ConnectionError, match="The server is down"):
        asyncio.run(Browser(server).get("/"))


@pytest.mark.parametrize(
    ("harm", "fault"),
    [
        ("DELETE FROM actions WHERE verdict = 'correct'", "its state is not the replay"),
        ("DELETE FROM actions WHERE verdict = 'rolled'", "replays as refused"),
        ("DELETE FROM chances", "its results"),
        ("DELETE FROM children", "points at nothing"),
    ],
)
def test_the_audit_notices_half_a_move(owner, database, harm, fault):
    say(roll(start(owner, "Ada"), 1, 2, 3), "1")
    assert audit(database) == []
    database.execute(harm)
    assert fault in audit(database)[0]


def test_the_fuzzer_makes_both_readable_and_unreadable_input():
    for attempt in fuzz.readers().values():
        assert {attempt(Random(case)) for case in range(40)} == {True, False}
