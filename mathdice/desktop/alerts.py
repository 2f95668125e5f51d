"""Saying something in a window, for when there is no terminal."""

import ctypes
import shutil
import subprocess
import sys

_ERROR_ICON_IN_FRONT = 0x10 | 0x10000
_APPLE_SCRIPT = 'on run said\ndisplay alert "MathDice" message (item 1 of said) as critical\nend run'
_PROGRAMS = (
    ("osascript", "-e", _APPLE_SCRIPT),
    ("zenity", "--error", "--title=MathDice", "--no-markup", "--text"),
    ("kdialog", "--title", "MathDice", "--error"),
    ("xmessage", "-center", "-title", "MathDice"),
    ("notify-send", "--urgency=critical", "MathDice"),
)


def alert(message: str) -> None:
    """Returns when the window is closed."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, "MathDice", _ERROR_ICON_IN_FRONT)
    elif command := next((command for command in _PROGRAMS if shutil.which(command[0])), None):
        subprocess.run([*command, message], check=False)
