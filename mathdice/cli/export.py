"""The export command."""

from pathlib import Path

import click

from mathdice.cli.options import data_dir_option, open_installation
from mathdice.files.spreadsheets import write_csv
from mathdice.services.reports.export import every_chance_row


@click.command()
@data_dir_option
def export(data_dir: Path | None) -> None:
    """Print every class's chances as CSV, one row each."""
    with open_installation(data_dir, only_to_read=True).app_context():
        for piece in write_csv(every_chance_row()):
            click.echo(piece, nl=False)  # UTF-8 even where a pipe defaults to a code page
