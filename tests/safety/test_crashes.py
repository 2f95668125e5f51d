from random import Random

import pytest

from benchmarks import crash, fuzz
from benchmarks.parts.audit import audit
from tests.support.games import roll, say, start


def test_no_acknowledged_move_is_lost_or_doubled_by_a_kill(tmp_path):
    figures = crash.run(tmp_path, kills=3, children=8, seed=1)
    assert figures["acknowledged_moves"] >= 3
    assert (figures["lost_moves"], figures["extra_moves"], figures["faults"]) == (0, 0, [])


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
