"""Each test holds transactions at the point where they would collide without their locks."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from sqlalchemy import event, text

from mathdice.services.classroom.lessons import lock_class, pause_lesson
from mathdice.services.people.links import make_owner_link, use_link
from mathdice.services.people.throttle import TooManyGuessesError, throttled
from mathdice.services.play import moves
from mathdice.services.play.pictures import find_table
from mathdice.services.play.recording import locked_game
from mathdice.services.transaction import Reach, writing
from mathdice.storage.database import db
from mathdice.storage.games import StoredAction, StoredGame
from mathdice.storage.people import Adult
from mathdice.web.lesson import views
from tests.support.games import roll, start, stored
from tests.support.postgres import eventually
from tests.support.school import enrol, join, open_lesson, seat


def within(app, job):
    with app.app_context():
        return job()


def in_both(app, other, job):
    """Neither commits until the other is ready to, or has had a second to be."""
    ready = threading.Barrier(2)

    def hold(_connection):
        with suppress(threading.BrokenBarrierError):
            ready.wait(1)

    for each in (app, other):
        event.listen(within(each, lambda: db.engine), "commit", hold)
    with ThreadPoolExecutor() as pool:
        return list(pool.map(within, (app, other), (job, job)))


def test_there_is_one_owner(app, other):
    in_both(app, other, make_owner_link)
    assert stored(app, Adult.owner) == [True]


def test_a_link_works_once(app, other):
    link = within(app, make_owner_link)
    assert in_both(app, other, lambda: use_link(link)).count(None) == 1


def test_guesses_are_counted_together(app, other):
    def guess():
        with suppress(TooManyGuessesError):
            return throttled({"PIN": 1}, lambda: False)

    assert set(in_both(app, other, guess)) == {False, None}


def test_a_press_sent_to_both_counts_once(app, other, owner):
    start(owner, "Ada")
    press = moves.Press(1, "key", 0, within(app, lambda: find_table(1).moment(0)))

    def send():
        with suppress(moves.RepeatedError):
            return moves.roll(press)

    assert in_both(app, other, send).count(None) == 1
    assert stored(app, StoredAction.version) == [1]


def test_a_move_waits_for_no_other_work_and_is_seen_by_it(app, owner):
    start(owner, "Ada")
    with app.app_context(), writing(), ThreadPoolExecutor() as pool:
        lock_class(1)
        before = db.session.get(StoredGame, 1)
        press = moves.Press(1, "key", 0, find_table(1).moment(0))
        pool.submit(within, app, lambda: moves.roll(press)).result(30)
        assert locked_game(1) is before
        assert before.throws == 1


def test_a_move_that_is_undone_to_end_a_deadlock_is_made_again(app, other, owner):
    roll(start(owner, "Ada"), 1, 2, 3)
    waiting = text("SELECT count(*) FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
    with ThreadPoolExecutor() as pool:
        with other.app_context(), writing(Reach.SCHOOL):  # in the order in which deleting a class cascades
            db.session.execute(text("SET LOCAL deadlock_timeout = '1min'"))
            db.session.execute(text("SELECT id FROM children FOR UPDATE"))
            pressed = pool.submit(owner.press, "No way")
            eventually(lambda: db.session.scalar(waiting))
            locked_game(1)
        assert pressed.result(30).status == 200
    assert stored(app, StoredAction.verdict) == ["rolled", "missed"]


def test_processes_that_start_together_migrate_once_and_share_a_key(environment, url, tmp_path):
    script = "import mathdice.app; print(flush=True); print(mathdice.create_app(input()).secret_key)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    processes = [subprocess.Popen([sys.executable, "-c", script], env=environment, **pipes) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    for number, process in enumerate(processes):
        print(tmp_path / str(number), file=process.stdin, flush=True)
    keys = {process.communicate(timeout=120)[0] for process in processes}
    assert [process.returncode for process in processes] == [0, 0, 0]
    assert len(keys) == 1


def test_the_projector_does_not_keep_a_pause_that_was_lifted_while_it_was_drawn(owner, app, monkeypatch):
    enrol(app)
    open_lesson(owner)
    ada = join(app, "Ada")
    seat(owner).press("Pause everyone")

    def late(lesson, room_of=views.room_of):
        with ThreadPoolExecutor() as pool:
            pool.submit(within, app, lambda: pause_lesson(1, False)).result()
        return room_of(lesson)

    monkeypatch.setattr(views, "room_of", late)
    owner.get("/lessons/1/projector")
    assert ada.reload().read("h1") == ["Ada, your turn!"]
