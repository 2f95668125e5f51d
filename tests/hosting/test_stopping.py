import signal
import sys
from urllib.parse import urlsplit

import pytest

from tests.support.commands import serve
from tests.support.remote import Wire, reach, views_of


@pytest.mark.skipif(sys.platform == "win32", reason="signals differ on Windows")
def test_ctrl_c_ends_the_server_with_streams_open(tmp_path):
    with serve(tmp_path) as (process, link):
        wire = Wire(urlsplit(link).port)
        browser = reach(wire).get(urlsplit(link).path).press("Play", {"players-0-player": "Ada"})
        with views_of(browser, wire) as first, views_of(browser, wire) as second:
            assert all("your turn" in next(views) for views in (first, second))
            process.send_signal(signal.SIGINT)
            assert (process.wait(60), process.stderr.read()) == (0, "")
            assert list(first) == list(second) == []
