"""Running `mathdice` as a user would."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

COMMAND = [sys.executable, "-m", "mathdice"]


def mathdice(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, timeout=120, **options)


def python(*arguments):
    """In the checkout, where the benchmarks are."""
    command, checkout = [sys.executable, *map(str, arguments)], Path(__file__).parents[2]
    return subprocess.run(command, capture_output=True, text=True, cwd=checkout, timeout=600)


def benchmark(name, *flags):
    """The figures on its last line."""
    result = python("-m", f"benchmarks.{name}", *flags)
    assert result.returncode == 0, result.stdout + result.stderr
    return json.loads(result.stdout.splitlines()[-1])


def one_line_error(result):
    [line] = result.stderr.decode(errors="replace").splitlines()  # Windows writes in its code page
    assert result.returncode != 0
    return line


@contextmanager
def serve(folder, *flags, **options):
    """The server's process, and the first address that it printed."""
    arguments = [*COMMAND, "--port", "0", "--data-dir", str(folder), "--no-browser", *flags]
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    ) as process:
        try:
            found = next(filter(None, (re.search(r"http://\S+", line) for line in process.stdout)), None)
            assert found, process.stderr.read()
            yield process, found[0]
        finally:
            process.kill()
