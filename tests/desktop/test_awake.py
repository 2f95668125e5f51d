from contextlib import contextmanager

from mathdice.desktop import awake


def test_the_computer_is_kept_awake_from_a_move_until_play_has_long_stopped(monkeypatch):
    holds = []

    @contextmanager
    def running(on_fail):
        holds.append(on_fail)
        yield
        holds.pop()

    monkeypatch.setattr(awake.keep, "running", running)
    wakefulness = awake.Wakefulness()
    for changes, minute, held in [(0, 0, 0), (1, 1, 1), (2, 10, 1), (2, 24, 1), (2, 25, 0), (3, 90, 1)]:
        wakefulness.follow(changes, 60 * minute)
        assert (minute, len(holds)) == (minute, held)
    wakefulness.close()
    assert not holds
