import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from mathdice.cli import main

GAMES = Path(__file__).parents[1] / "cases" / "games.jsonl"
GAME = '{"name": "é", "steps": [0], "actions": [{"seat": 0, "roll": [1, 2, 3]}, {"seat": 0, "say": "１"}]}'


def replay(*arguments, **options):
    result = CliRunner().invoke(main, ["replay", *arguments], **options)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def test_a_file_of_games_gives_one_result_each():
    expected = [json.loads(line)["expect"] for line in GAMES.read_text(encoding="utf-8").splitlines()]
    assert replay(str(GAMES)) == (0, expected)


def test_a_bad_line_is_named_and_the_others_are_still_played():
    lines = [b'{"steps": [23]}', b"", b"\xff\xff nonsense", b"x" * 4_100_000, GAME.encode()]
    status, results = replay("-", input=b"\n".join(lines))
    assert status == 1
    assert ["error" in result for result in results] == [True, True, True, False]
    assert results[-1]["steps"] == [1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_like_a_clean_one(encoding):
    assert replay("-", input=f"{GAME}\r\n\r\n".encode(encoding)) == replay("-", input=GAME)
