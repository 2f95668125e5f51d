"""The cached learner model is always the one that the stored answers give."""

from datetime import timedelta

import pytest
from sqlalchemy import delete, update

from mathdice.learning.ladder import FAMILIES
from mathdice.services.play.climbers import steering_of
from mathdice.services.play.learners import Learners, learner_of
from mathdice.storage.columns import now
from mathdice.storage.people import Child
from mathdice.storage.results import Chance, TopAnswer
from tests.support.apps import writing
from tests.support.games import roll, say, start
from tests.support.ladder import find_one, finish
from tests.support.school import enrol


def known(app, child_id=1):
    with app.app_context():
        learner = learner_of(child_id)
    return learner.stage, learner.memories


def afresh(app):
    app.extensions["learners"] = Learners()
    return known(app)


@pytest.mark.parametrize(
    "change",
    [
        update(Chance).where(Chance.stage > 5).values(child_id=2),
        update(Chance).filter_by(id=1).values(child_id=None),
        delete(TopAnswer),
    ],
    ids=["given to another child", "set aside", "forgotten"],
)
def test_it_follows_answers_that_move(owner, app, change):
    enrol(app, ["Ada", "Ben"])
    finish(start(owner, "Ada", way="climb"))
    before = known(app)
    assert before == afresh(app)
    with writing(app) as tx:
        tx.session.connection().execute(change)
    assert before != known(app) == afresh(app)


def test_it_takes_in_answers_from_after_the_clock_went_back(owner, app):
    find_one(start(owner, "Ada", way="climb"))
    with writing(app) as tx:
        tx.session.connection().execute(update(Chance).values(at=now() + timedelta(days=1)))
    afresh(app)
    find_one(owner)
    assert len(known(app)[1]) == 2


def test_the_traditional_game_counts_but_a_claim_does_not(owner, app):
    say(roll(start(owner, "Ada", "Ben", steps=[8, 8]), 1, 5, 4).press("No way"), "5+4")
    assert list(known(app)[1]) == [(4, 5)]
    assert known(app, 2)[1] == {}


def test_a_focus_lapses():
    child = Child(focus=FAMILIES["twos"], focus_until=now() + timedelta(minutes=1))
    assert steering_of(child).focus is FAMILIES["twos"]
    child.focus_until = now()
    assert steering_of(child).focus is None
