"""The icon that starts MathDice on macOS and Linux, and what it runs."""

import os
import plistlib
import re
import shlex
import shutil
import sys
from pathlib import Path

from platformdirs import user_data_path

_HERE = Path(__file__).parent


def launch_command(folder: Path, *flags: str) -> list[str]:
    python = Path(sys.executable)
    if sys.platform == "win32":
        python = python.with_name("pythonw.exe")  # which opens no console
    return [str(python), "-P", "-m", "mathdice.launch", "--data-dir", str(folder), *flags]


def add_to_menu(folder: Path) -> Path:
    file = user_data_path("applications") / "mathdice.desktop"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(desktop_entry(launch_command(folder)))
    return file


def add_to_applications(folder: Path) -> Path:
    app = Path.home() / "Applications" / "MathDice.app"
    for part in ("MacOS", "Resources"):
        (app / "Contents" / part).mkdir(parents=True, exist_ok=True)
    about = {
        "CFBundleExecutable": "MathDice",
        "CFBundleIconFile": "icon.icns",
        "CFBundleIdentifier": "local.mathdice",
        "CFBundleName": "MathDice",
        "CFBundlePackageType": "APPL",
        "LSUIElement": True,
    }
    (app / "Contents" / "Info.plist").write_bytes(plistlib.dumps(about))
    shutil.copyfile(_HERE / "icon.icns", app / "Contents" / "Resources" / "icon.icns")
    script = app / "Contents" / "MacOS" / "MathDice"
    # In the background, as macOS does not start an app again while it seems to be running.
    script.write_bytes(os.fsencode(f"#!/bin/sh\n{shlex.join(launch_command(folder))} &\n"))
    script.chmod(0o755)
    return app


def desktop_entry(command: list[str]) -> bytes:
    """In freedesktop.org's format, for a menu or for log-in."""
    lines = [
        "[Desktop Entry]",
        "Type=Application",
        "Name=MathDice",
        f"Exec={' '.join(map(_quoted, command))}",
        f"Icon={_HERE.parent / 'web' / 'static' / 'icon.svg'}",
        "Terminal=false",
        "Categories=Education;Math;",
    ]
    return os.fsencode("\n".join(lines) + "\n")


def _quoted(argument: str) -> str:
    """The format escapes twice: once for the command, and once for the line that holds it."""
    escaped = re.sub(r'(["`$\\])', r"\\\1", argument)
    return '"' + escaped.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%") + '"'
