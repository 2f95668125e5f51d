import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from mathdice.cli.roster import read_roster

CASES = Path(__file__).parents[1] / "cases" / "rosters"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("file", "expected"), EXPECTED.items())
def test_worked_example(file, expected):
    result = CliRunner().invoke(read_roster, [str(CASES / file)])
    if "error" in expected:
        assert (result.exit_code, result.stdout) == (1, "")
        assert expected["error"] in result.stderr
    else:
        assert (result.exit_code, result.stdout.splitlines(), result.stderr) == (0, expected, "")


def test_reads_standard_input_and_prints_utf8_whatever_the_terminal():
    result = CliRunner(charset="cp1252").invoke(read_roster, ["-"], input="Łucja\n美咲".encode())
    assert result.stdout_bytes.decode() == "Łucja\n美咲\n"


@pytest.mark.parametrize("name", ["missing.csv", "."])
def test_a_file_that_cannot_be_opened_is_named(tmp_path, name):
    result = CliRunner().invoke(read_roster, [str(tmp_path / name)])
    assert result.exit_code == 1
    assert f"cannot open {tmp_path / name}" in result.stderr
