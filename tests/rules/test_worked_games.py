"""The games in cases/games.jsonl and cases/stages.jsonl; their expected results are model-labelled."""

import json
from pathlib import Path

import pytest

from mathdice.rules.record import read_record, replay

FILES = [Path(__file__).parents[1] / "cases" / name for name in ("games.jsonl", "stages.jsonl")]
LINES = [line for file in FILES for line in file.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("line", LINES, ids=lambda line: json.loads(line)["name"])
def test_worked_game(line):
    assert replay(*read_record(line)) == json.loads(line)["expect"]
