"""Playing game records through the engine."""

import io
import json
import re
from collections.abc import Iterator
from typing import BinaryIO, TextIO

import click

from mathdice.rules import record

MAX_LINE = 2_000_000  # characters; a long game of eight takes about 50,000
_UNDECODED = re.compile("[\udc80-\udcff]")


@click.command()
@click.argument("file", type=click.File("rb"))
def replay(file: BinaryIO) -> None:
    """Play the game records in FILE (- for standard input), and print one result per line."""
    failed = False
    for line in _lines(file):
        try:
            if len(line) > MAX_LINE:
                raise record.RecordError(f"the line is longer than {MAX_LINE:,} characters")
            if _UNDECODED.search(line):
                raise record.RecordError("the line is not UTF-8 text")
            result = record.replay(*record.read_record(line))
        except record.RecordError as error:
            result, failed = {"error": str(error)}, True
        click.echo(json.dumps(result))
    if failed:
        raise SystemExit(1)


def _as_text(file: BinaryIO) -> TextIO:
    # Notepad writes a byte-order mark, and PowerShell writes UTF-16.
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    encoding = json.detect_encoding(buffered.peek(4)[:4])
    return io.TextIOWrapper(buffered, encoding, "surrogateescape" if "8" in encoding else "replace")


def _lines(file: BinaryIO) -> Iterator[str]:
    with _as_text(file) as text:
        while line := text.readline(MAX_LINE + 1):
            rest = line
            while len(rest) > MAX_LINE and not rest.endswith("\n"):  # drop the tail of an overlong line
                rest = text.readline(MAX_LINE + 1)
            if line.strip():
                yield line
