import socket
import sys

import pytest
from sqlalchemy import text

from mathdice import create_app
from mathdice.config import StartupError
from mathdice.storage.database import db


def refusal(folder, monkeypatch, **settings):
    for name, value in settings.items():
        monkeypatch.setenv(f"MATHDICE_{name}", value)
    with pytest.raises(StartupError) as refused:
        create_app(folder)
    [line] = str(refused.value).splitlines()
    return line


@pytest.fixture
def closed_port():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        yield ours.getsockname()[1]


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://dice:hunter2@127.0.0.1:{}/school", "Connection refused"),
        ("postgres://127.0.0.1:{}/school?password=hunter2", "Connection refused"),
        ("postgresql://dice:a@hunter2@127.0.0.1:{}/school", "must look like"),
        ("postgresql://dice:hunter2/school", "must look like"),
        ("mysql://dice:hunter2@127.0.0.1:{}/school", "must look like"),
        ("hunter2", "must look like"),
    ],
)
def test_a_database_that_cannot_be_used_gets_one_line_with_no_password(
    url, cause, closed_port, tmp_path, monkeypatch
):
    pytest.importorskip("psycopg")
    line = refusal(tmp_path, monkeypatch, DATABASE_URL=url.format(closed_port))
    assert cause in line
    assert "hunter2" not in line


def test_a_missing_extra_is_named(closed_port, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    url = f"postgresql://127.0.0.1:{closed_port}/school"
    assert "postgres extra" in refusal(tmp_path, monkeypatch, DATABASE_URL=url)


@pytest.mark.parametrize(
    "address", ["dice.test", "http://dice.test", "https://dice.test/maths", "https://[x"]
)
def test_a_public_address_is_https_with_no_path(address, tmp_path, monkeypatch):
    assert "MATHDICE_PUBLIC_URL must look like" in refusal(tmp_path, monkeypatch, PUBLIC_URL=address)


def test_health_follows_the_database(app, stranger):
    assert (stranger.get("/health").status, stranger.response.text) == (200, "ok\n")
    with app.app_context(), db.engine.begin() as connection:
        connection.execute(text("DROP TABLE settings"))
    assert stranger.get("/health").status == 503
