"""The real server, in a process of its own on loopback."""

import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path


class OwnServer:
    def __init__(self, folder: Path, before_start: Callable[[], None] | None = None) -> None:
        self.folder, self.log = folder / "data", folder / "server.log"
        self.port: int | None = None  # None while it is down, when another program could take the port
        self._before_start = before_start

    def launch(self) -> None:
        flags = ["--port", "0", "--host", "127.0.0.1", "--no-browser", "--data-dir", str(self.folder)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "mathdice", *flags],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                preexec_fn=self._before_start,
            )

    def start(self) -> str:
        """Returns the path of the owner's sign-in link."""
        self.launch()
        for line in self.process.stdout or ():
            if link := re.search(r"http://127\.0\.0\.1:(\d+)(\S+)", line):
                self.port = int(link[1])
                return link[2]
        raise RuntimeError(f"The server did not start: {self.log.read_text()}")

    def kill(self) -> None:
        self.port = None
        self.process.kill()
        self.process.communicate()
