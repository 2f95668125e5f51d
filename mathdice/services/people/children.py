"""Keeping a class list: adding, renaming, moving, archiving, merging and erasing children."""

from collections.abc import Sequence

from sqlalchemy import select, update

from mathdice.rules.names import name_key
from mathdice.rules.verdicts import Verdict
from mathdice.services.classroom.leaving import withdraw_child
from mathdice.services.live.news import announce, class_topic
from mathdice.services.people.animals import free_animal
from mathdice.services.people.classes import NameTakenError, add_children, children_by_key
from mathdice.services.play.recording import touch_all
from mathdice.services.transaction import writing
from mathdice.storage.database import db
from mathdice.storage.games import Seat, StoredAction
from mathdice.storage.people import Child
from mathdice.storage.results import Chance, RightPass


def import_children(class_id: int, names: Sequence[str]) -> int:
    """Add those who are new, and bring back those who are archived. Returns how many that is."""
    with writing():
        there, wanted = children_by_key(class_id), {name_key(name): name for name in names}
        back = [child for key, child in there.items() if child.archived and key in wanted]
        for child in back:
            child.archived = False
        new = add_children(class_id, [name for key, name in wanted.items() if key not in there])
        announce(class_topic(class_id))
        return len(back) + len(new)


def rename_child(child_id: int, name: str) -> None:
    """May raise NameTakenError."""
    with writing():
        child = _changing(child_id)
        if children_by_key(child.class_id).get(name_key(name), child) is not child:
            raise NameTakenError
        child.name, child.name_key = name, name_key(name)


def move_child(child_id: int, class_id: int) -> None:
    """Their results and card go with them; their games stay. May raise NameTakenError."""
    with writing():
        child, there = _changing(child_id), children_by_key(class_id)
        if child.name_key in there:
            raise NameTakenError
        withdraw_child(child_id)
        child.class_id = class_id
        child.animal = free_animal([other.animal for other in there.values()], child.animal)
        announce(class_topic(class_id))


def archive_child(child_id: int, archived: bool) -> None:
    with writing():
        if archived:
            withdraw_child(child_id)
        _changing(child_id).archived = archived


def merge_child(child_id: int, into_id: int) -> None:
    """For a child who is listed twice. The second name stays, with the results and seats of both."""
    with writing():
        withdraw_child(child_id)
        twin, kept = _changing(child_id), db.session.get_one(Child, into_id)
        for kind in (Chance, RightPass, Seat):
            db.session.execute(update(kind).filter_by(child_id=child_id).values(child_id=into_id))
        db.session.delete(twin)
        db.session.flush()  # frees the card's code
        kept.card_code = kept.card_code or twin.card_code
        kept.archived = kept.archived and twin.archived


def erase_child(child_id: int) -> None:
    """The database then empties their seats and drops their results. Their games can still be replayed."""
    with writing():
        remove_child(child_id)


def remove_child(child_id: int) -> None:
    """For use inside a writing transaction."""
    withdraw_child(child_id)
    # What reads as a sum holds no words. Anything else is just as unreadable when blank.
    free_text = (
        select(StoredAction, Seat.number)
        .join(Seat, Seat.game_id == StoredAction.game_id)
        .where(Seat.child_id == child_id, StoredAction.verdict == Verdict.UNREADABLE)
    )
    for action, seat in db.session.execute(free_text).all():
        if action.record["seat"] == seat:
            action.record = {**action.record, "say": ""}
    db.session.delete(_changing(child_id))


def _changing(child_id: int) -> Child:
    """The child, with word to every open page that names them."""
    child = db.session.get_one(Child, child_id)
    announce(class_topic(child.class_id))
    games = select(Seat.game_id).filter_by(child_id=child_id).order_by(Seat.game_id.desc())
    touch_all(db.session.scalars(games.limit(20)))  # no page is open on an older one
    return child
