import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.load.school import lost_moves
from benchmarks.load.tally import Move
from tests.support.games import roll, start


def test_the_load_benchmark_can_still_read_the_pages():
    pytest.importorskip("psutil")
    flags = ["--children", "4", "--seconds", "2", "--pace", "0.1", "--during", "dashboard"]
    printed = subprocess.check_output(
        [sys.executable, "-m", "benchmarks.load", *flags], cwd=Path(__file__).parents[2]
    )
    figures = json.loads(printed.splitlines()[-1])
    assert (figures["errors"], figures["lost_moves"]) == (0, 0)
    assert figures["push_ms"]["count"] == 3 * figures["move_ms"]["count"] > 0


def test_a_move_that_was_not_stored_counts_as_lost(app, owner):
    roll(start(owner, "Ada"), 1, 2, 3)
    made = Move(game_id=1, version=1, seat=0, deed="roll", sent=0, seconds=0)
    with app.app_context():
        assert lost_moves([made, replace(made, version=2), replace(made, deed="check")]) == 2
