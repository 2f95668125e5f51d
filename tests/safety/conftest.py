import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from mathdice.config import DATABASE_FILE


@pytest.fixture
def database(app):
    """Another program's connection to the app's SQLite file."""
    with closing(
        sqlite3.connect(Path(app.instance_path) / DATABASE_FILE, isolation_level=None)
    ) as connection:
        yield connection
