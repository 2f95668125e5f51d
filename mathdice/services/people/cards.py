"""Children's personal sign-in cards."""

from collections.abc import Sequence

from mathdice.services.classroom.leaving import sign_out_child
from mathdice.services.people.classes import children_of
from mathdice.services.people.codes import CARD_LENGTH, new_code
from mathdice.services.transaction import writing
from mathdice.storage.database import db
from mathdice.storage.people import Child


def cards_of(class_id: int) -> Sequence[Child]:
    """The class's children, each with a card code. Nobody has one until cards are first looked at."""
    with writing():
        children = children_of(class_id)
        for child in children:
            child.card_code = child.card_code or new_code(CARD_LENGTH)
    return children


def replace_card(child_id: int) -> None:
    with writing():
        sign_out_child(child_id)
        db.session.get_one(Child, child_id).card_code = new_code(CARD_LENGTH)
