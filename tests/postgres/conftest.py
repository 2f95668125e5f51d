import os

import pytest

from tests.support.apps import running_app
from tests.support.postgres import SERVER, database_for


@pytest.fixture(autouse=True)
def _needs_a_server():
    if not SERVER:
        pytest.skip("MATHDICE_TEST_POSTGRES names no server")


@pytest.fixture
def url(tmp_path):
    """The database that `app` is on."""
    return database_for(tmp_path / "data")


@pytest.fixture
def environment(url):
    return {**os.environ, "MATHDICE_DATABASE_URL": url}


@pytest.fixture
def other(app, url, tmp_path):
    """A second app, which shares nothing with the first but the database."""
    with running_app(tmp_path / "other machine", url) as other:
        yield other
