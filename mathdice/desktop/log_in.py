"""Starting MathDice when its owner logs in. The system's own entry is the only record of the choice."""

import plistlib
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path

from mathdice.desktop.launchers import desktop_entry, launch_command

if sys.platform == "win32":
    import winreg

    _KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"

    def starts_at_log_in(folder: Path) -> bool:
        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, _KEY) as key:
            return bool(winreg.QueryValueEx(key, "MathDice")[0] == subprocess.list2cmdline(_command(folder)))
        return False

    def start_at_log_in(folder: Path, on: bool) -> None:
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _KEY) as key:
            if on:
                winreg.SetValueEx(
                    key, "MathDice", 0, winreg.REG_SZ, subprocess.list2cmdline(_command(folder))
                )
            elif starts_at_log_in(folder):
                winreg.DeleteValue(key, "MathDice")

else:

    def starts_at_log_in(folder: Path) -> bool:
        file, entry = _entry(folder)
        with suppress(OSError):
            return file.read_bytes() == entry
        return False

    def start_at_log_in(folder: Path, on: bool) -> None:
        file, entry = _entry(folder)
        if on:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(entry)
        elif starts_at_log_in(folder):
            file.unlink()


def _entry(folder: Path) -> tuple[Path, bytes]:
    if sys.platform == "darwin":
        agent = {"Label": "local.mathdice", "ProgramArguments": _command(folder), "RunAtLoad": True}
        return Path.home() / "Library" / "LaunchAgents" / "local.mathdice.plist", plistlib.dumps(agent)
    return user_config_path("autostart") / "mathdice.desktop", desktop_entry(_command(folder))


def _command(folder: Path) -> list[str]:
    return launch_command(folder, "--no-browser")
