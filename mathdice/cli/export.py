"""The export command."""

from pathlib import Path

import click

from mathdice.app import build_app
from mathdice.cli.options import data_dir_option
from mathdice.config import StartupError, choose_data_dir
from mathdice.files.spreadsheets import write_csv
from mathdice.services.reports.export import every_chance_row


@click.command()
@data_dir_option
def export(data_dir: Path | None) -> None:
    """Print every class's chances as CSV, one row each."""
    if data_dir and not choose_data_dir(data_dir).is_dir():
        raise StartupError(f"There is no folder {data_dir}. Check --data-dir.")
    with build_app(data_dir).app_context():
        for piece in write_csv(every_chance_row()):
            click.echo(piece, nl=False)  # UTF-8 even where a pipe defaults to a code page
