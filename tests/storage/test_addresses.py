import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from mathdice.storage.database import uri_of


@pytest.mark.parametrize(
    ("path", "uri"),
    [(r"\\office\staff\my copy", "file:////office/staff/my%20copy"), (r"C:\a#b", "file:///C:/a%23b")],
)
def test_sqlite_takes_the_address_of_a_file_on_any_windows_drive(path, uri):
    assert uri_of(PureWindowsPath(path)) == uri
    with closing(sqlite3.connect(f"{uri}?mode=memory", uri=True)):  # it refuses a server's name as a host
        pass
