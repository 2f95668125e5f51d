"""The read-roster command."""

from pathlib import Path

import click

from mathdice.files import roster


@click.command("read-roster")
@click.argument("file", type=click.Path(allow_dash=True, readable=False, path_type=Path))
def read_roster(file: Path) -> None:
    """Print the names that the class list FILE would import, one per line."""
    try:
        with click.open_file(file, "rb") as stream:
            found = roster.read_roster(stream.read(roster.MAX_BYTES + 1))
        if not found.sure:
            raise roster.RosterError(roster.Cause.NO_NAMES)
    except OSError as error:
        raise click.ClickException(f"cannot open {click.format_filename(file)}: {error.strerror}") from error
    except roster.RosterError as error:
        raise click.ClickException(str(error)) from error
    for short in roster.short_names(found.columns[0].pupils):
        click.echo(short.name.encode())  # UTF-8 even where a pipe defaults to a code page
