"""The demo command."""

from pathlib import Path

import click

from mathdice.app import build_app
from mathdice.cli.options import data_dir_option
from mathdice.demo.demo_class import CLASS_NAME, add_demo


@click.command()
@data_dir_option
def demo(data_dir: Path | None) -> None:
    """Add a made-up class of 24 with six weeks of games."""
    with build_app(data_dir).app_context():
        done = f'Added "{CLASS_NAME}".' if add_demo() else f'"{CLASS_NAME}" is there already.'
    click.echo(f'{done} Run mathdice and choose "This week" to see it.')
