import pytest
from sqlalchemy import make_url

from mathdice.services.live.news import announce
from mathdice.services.transaction import writing
from tests.support.apps import running_app
from tests.support.postgres import PATIENCE, eventually, on_server


@pytest.fixture
def inbox(other):
    room = other.extensions["newsroom"]
    with room.listening(["class 999"]) as inbox:
        room.start()
        assert inbox.wait(PATIENCE) == [None]  # it is listening
        yield inbox


def test_only_committed_news_is_heard_however_much_there_is(app, inbox):
    with app.app_context():
        with pytest.raises(ZeroDivisionError), writing():  # noqa: PT012
            announce("class 999", "a picture")
            raise ZeroDivisionError
        with writing():
            for number in range(1000):
                announce(f"class {number}")
    assert inbox.wait(PATIENCE) == [None]


def test_a_listener_that_is_cut_off_comes_back_and_has_streams_look_again(app, url, inbox):
    on_server(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", make_url(url).database
    )
    assert inbox.wait(PATIENCE) == [None]
    with app.app_context(), writing():
        announce("class 999")
    assert inbox.wait(PATIENCE) == [None]


def test_a_device_seen_by_one_process_is_online_to_all_even_new_ones(app, other, inbox, url, tmp_path):
    app.extensions["newsroom"].start()
    app.extensions["presence"].see(7)
    eventually(lambda: other.extensions["presence"].online(7))
    assert not other.extensions["presence"].online(8)
    with running_app(tmp_path / "new", url) as new:
        new.extensions["newsroom"].start()
        eventually(lambda: new.extensions["presence"].online(7))
