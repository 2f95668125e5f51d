"""The read-roster command."""

from pathlib import Path

import click

from mathdice.files import roster
from mathdice.files.refusals import MAX_BYTES, Cause, RosterError, refuse_if
from mathdice.files.shortening import short_names
from mathdice.files.uploads import open_upload
from mathdice.web.people.doubts import doubt_in_words


@click.command("read-roster")
@click.argument("file", type=click.Path(allow_dash=True, readable=False, path_type=Path))
@click.option(
    "--encoding", metavar="NAME", help="A text file's encoding, such as cp1250, if the guess is wrong."
)
def read_roster(file: Path, encoding: str | None) -> None:
    """Print the names that the class list FILE would import, one per line.

    Anything that the reader is unsure of goes to standard error.
    """
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, ValueError) as error:
        raise click.BadParameter(f"{encoding} is not a text encoding", param_hint="--encoding") from error
    try:
        with click.open_file(file, "rb") as stream:
            found = roster.read_roster(open_upload(stream.read(MAX_BYTES + 1), encoding))
        refuse_if(not found.pupils, Cause.NO_PUPILS if found.readings else Cause.NO_NAMES)
    except OSError as error:
        raise click.ClickException(f"cannot open {click.format_filename(file)}: {error.strerror}") from error
    except RosterError as error:
        raise click.ClickException(str(error)) from error
    for name in short_names(found.pupils):
        click.echo(name.encode())  # UTF-8 even where a pipe defaults to a code page
    for doubt in found.doubts:
        sentence, examples = doubt_in_words(doubt, found)
        click.echo(f"Doubt: {sentence} {'; '.join(examples)}".rstrip().encode(), err=True)
