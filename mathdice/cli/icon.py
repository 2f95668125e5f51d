"""The add-icon command."""

import sys
from pathlib import Path

import click

from mathdice.cli.options import data_dir_option
from mathdice.config import choose_data_dir
from mathdice.desktop.launchers import add_to_applications, add_to_menu


@click.command("add-icon")
@data_dir_option
def add_icon(data_dir: Path | None) -> None:
    """Add an icon that starts MathDice with no terminal, on macOS or Linux."""
    if sys.platform == "win32":
        raise click.ClickException("On Windows, the installer adds the icons.")
    add = add_to_applications if sys.platform == "darwin" else add_to_menu
    try:
        added = add(choose_data_dir(data_dir))
    except OSError as error:
        raise click.ClickException(f"Cannot write {error.filename}: {error.strerror}.") from error
    click.echo(
        f"MathDice is now among your applications. To undo that, delete {click.format_filename(added)}"
    )
