"""Children's personal sign-in cards."""

from collections.abc import Sequence

from mathdice.services.classroom.leaving import release
from mathdice.services.people.classes import children_of
from mathdice.services.people.codes import CARD_LENGTH, new_code
from mathdice.services.transaction import Transaction
from mathdice.storage.people import Child


def cards_of(tx: Transaction, class_id: int) -> Sequence[Child]:
    """The class's children, each with a card code. Nobody has one until cards are first looked at."""
    children = children_of(class_id)
    for child in children:
        child.card_code = child.card_code or new_code(CARD_LENGTH)
    return children


def replace_card(tx: Transaction, child: Child) -> None:
    release(tx, child.id)
    child.card_code = new_code(CARD_LENGTH)
