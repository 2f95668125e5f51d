import os
import plistlib
import shlex
import subprocess
import sys
from configparser import RawConfigParser
from contextlib import nullcontext

import pytest
from click.testing import CliRunner

from mathdice.cli import main
from mathdice.config import DATABASE_FILE, RUNNING_FILE
from mathdice.desktop import launchers
from mathdice.storage.backups import Occasion, back_up
from mathdice.storage.checking import contents_of
from tests.support.apps import owner_link, running_app
from tests.support.commands import serve
from tests.support.postgres import eventually
from tests.support.school import enrol

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it writes where Linux keeps its menus")


@pytest.fixture
def home(tmp_path, monkeypatch):
    """With a made-up zenity, which writes down what it is to show."""
    (tmp_path / "zenity").write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" > {tmp_path}/shown\n')
    (tmp_path / "zenity").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    return tmp_path


def test_the_icon_runs_mathdice_which_says_in_a_window_why_it_cannot_start(home):
    folder = home / "Ms Madeup's données"
    folder.mkdir()
    (folder / "mathdice.sqlite3").write_text("This is no database.")
    assert CliRunner().invoke(main, ["add-icon", "--data-dir", str(folder)]).exit_code == 0
    entry = RawConfigParser()
    entry.read(home / ".local/share/applications/mathdice.desktop", encoding="utf-8")
    assert subprocess.run(shlex.split(entry["Desktop Entry"]["Exec"]), timeout=120).returncode == 1
    cause = f"{folder / 'mathdice.sqlite3'} is damaged"
    assert cause in (home / "shown").read_text(encoding="utf-8")
    assert cause in (folder / "errors.log").read_text(encoding="utf-8")


@pytest.mark.parametrize("while_running", [False, True])
def test_the_icon_offers_the_latest_sound_backup_for_a_damaged_database(home, while_running):
    file = home / "data" / DATABASE_FILE
    with running_app(file.parent, "") as app:
        owner_link(app)
        enrol(app, ["Ada"])
    back_up(file, Occasion.DAILY)
    (file.parent / "backups" / "2999-01-01-090000-latest.sqlite3").write_text("This is no database.")
    command = [sys.executable, "-m", "mathdice.launch", "--data-dir", file.parent, "--no-browser", "--port=0"]
    with serve(file.parent) if while_running else nullcontext((None, None)) as (first, _):
        with file.open("rb+") as database:
            database.seek(4096 if first else 0)
            database.write(b"\xff" * file.stat().st_size)
        with subprocess.Popen(command) as process:
            try:
                assert first is None or first.wait(60) == 0
                eventually((file.parent / RUNNING_FILE).exists)
            finally:
                process.terminate()
    assert "Go back to the backup of" in (home / "shown").read_text(encoding="utf-8")
    assert contents_of(file).children == 1


def test_marks_in_a_path_are_escaped_as_the_format_asks():
    assert rb'Exec="100%% \\$5 \\"a\\\\b\\""' in launchers.desktop_entry([r'100% $5 "a\b"'])


def test_the_app_for_macos_names_files_that_it_holds(home):
    contents = launchers.add_to_applications(home / "my records") / "Contents"
    about = plistlib.loads((contents / "Info.plist").read_bytes())
    script = contents / "MacOS" / about["CFBundleExecutable"]
    assert os.access(script, os.X_OK)
    assert str(home / "my records") in shlex.split(script.read_text())
    assert (contents / "Resources" / about["CFBundleIconFile"]).read_bytes().startswith(b"icns")
