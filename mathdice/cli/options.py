"""Flags that several commands share."""

import os
from pathlib import Path

import click
from flask import Flask

from mathdice.app import build_app
from mathdice.config import DATABASE_FILE, StartupError, choose_data_dir
from mathdice.storage.postgres import URL_SETTING

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The folder that holds the records.",
)


def open_installation(data_dir: Path | None, *, only_to_read: bool = False) -> Flask:
    """For commands that make no sense in a new folder, where a mistyped name would quietly create one."""
    folder = choose_data_dir(data_dir)
    on_postgres = os.environ.get(URL_SETTING) and (data_dir is None or folder.is_dir())
    if not (on_postgres or (folder / DATABASE_FILE).exists() or (folder / "backups").exists()):
        raise StartupError(f"MathDice has never run in {folder}. Check --data-dir, or start it first.")
    return build_app(folder, only_to_read=only_to_read)
