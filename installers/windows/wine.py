"""A Windows laptop, as far as Wine is one. `try-in-wine` makes the prefix and the screen."""

import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import psutil

Found = TypeVar("Found")

PREFIX = Path(os.environ["WINEPREFIX"])
[HOME] = (user for user in (PREFIX / "drive_c" / "users").iterdir() if user.name != "Public")
PROGRAM, RECORDS = HOME / "AppData/Local/Programs/MathDice", HOME / "AppData/Local/MathDice"
MENU_ICON = HOME / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/MathDice.lnk"
DESKTOP_ICON = HOME / "Desktop/MathDice.lnk"
_OPENED = PREFIX / "opened"


def set_up() -> None:
    """Give it a desktop of its own, and a browser that only writes down what it is asked to open."""
    if DESKTOP_ICON.parent.is_symlink():
        DESKTOP_ICON.parent.unlink()
        DESKTOP_ICON.parent.mkdir()
    browser = PREFIX / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{_OPENED}.part" && mv "{_OPENED}.part" "{_OPENED}"\n')
    browser.chmod(0o755)
    wine("reg", "add", r"HKCU\Software\Wine\WineBrowser", "/v", "Browsers", "/d", browser, "/f")


def wine(*arguments: object) -> None:
    quiet = subprocess.DEVNULL
    subprocess.run(
        ["wine", *map(str, arguments)], stdin=quiet, stdout=quiet, stderr=quiet, check=True, timeout=600
    )


def at_log_in() -> str:
    """The command that Windows would run."""
    query = ["wine", "reg", "query", r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run", "/v", "MathDice"]
    return subprocess.run(query, capture_output=True, text=True).stdout.partition("REG_SZ")[2].strip()


def wait_for(what: str, look: Callable[[], Found]) -> Found:
    gives_up = time.monotonic() + 180
    while not (found := look()):
        assert time.monotonic() < gives_up, f"Gave up waiting for {what}."
        time.sleep(0.2)
    return found


def double_click(file: Path) -> None:
    _OPENED.unlink(missing_ok=True)
    wine("start", "/unix", file)


def opened_link() -> str:
    wait_for("the browser", _OPENED.exists)
    return _OPENED.read_text().strip()


def running() -> list[psutil.Process]:
    """This prefix's copies of MathDice."""
    return [
        process
        for process in psutil.process_iter(["name", "environ"])
        if process.info["name"] == "pythonw.exe"
        and (process.info["environ"] or {}).get("WINEPREFIX") == str(PREFIX)
    ]


def shown_window() -> str:
    search = ["xdotool", "search", "--onlyvisible", "--name", "^MathDice$"]
    return subprocess.run(search, capture_output=True, text=True).stdout.strip()


def press_ok() -> None:
    window = wait_for("a window", shown_window)
    subprocess.run(["xdotool", "windowfocus", "--sync", window, "key", "Return"], check=True)
