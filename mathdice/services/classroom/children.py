"""Keeping a class list: adding, renaming, moving, archiving and merging children, and their cards."""

from collections.abc import Sequence

from sqlalchemy import select, update

from mathdice.rules.names import name_key
from mathdice.services.classroom.leaving import release, withdraw_child
from mathdice.services.classroom.steering import merge_steering
from mathdice.services.people.animals import free_animal
from mathdice.services.people.camps import merge_camps
from mathdice.services.people.classes import NameTakenError, add_children, children_by_key, children_of
from mathdice.services.people.codes import CARD_LENGTH, new_code, new_picture_password
from mathdice.services.people.groups import leave_group, merge_groups
from mathdice.services.play.standings import merge_standings
from mathdice.services.play.tables import unfinished_games_of
from mathdice.services.transaction import Transaction
from mathdice.storage.games import Seat
from mathdice.storage.lessons import Sitting
from mathdice.storage.people import Child
from mathdice.storage.results import CREDITED

ROWS_AT_ONCE = 200


def import_children(tx: Transaction, class_id: int, names: Sequence[str]) -> int:
    """Add those who are new, and bring back those who are archived. Returns how many that is."""
    there, wanted = children_by_key(class_id), {name_key(name): name for name in names}
    back = [child for key, child in there.items() if child.archived and key in wanted]
    for child in back:
        child.archived = False
    new = add_children(tx, class_id, [name for key, name in wanted.items() if key not in there])
    return len(back) + len(new)


def rename_child(tx: Transaction, child: Child, name: str) -> None:
    """May raise NameTakenError."""
    if children_by_key(child.class_id).get(name_key(name), child) is not child:
        raise NameTakenError
    tx.change(child, name=name, name_key=name_key(name))


def move_child(tx: Transaction, child: Child, class_id: int) -> None:
    """Their results and card go with them; their games stay. May raise NameTakenError."""
    there = children_by_key(class_id)
    if child.name_key in there:
        raise NameTakenError
    withdraw_child(tx, child.id)
    leave_group(tx, child)
    animal = free_animal([other.animal for other in there.values()], child.animal)
    tx.change(child, class_id=class_id, animal=animal)


def change_animal(tx: Transaction, child: Child, animal: str) -> None:
    """In their unfinished games too, unless somebody there has it."""
    child.animal = animal
    for game_id in unfinished_games_of(child.id):
        seats = tx.session.scalars(select(Seat).filter_by(game_id=game_id)).all()
        if all(seat.animal != animal for seat in seats):
            next(seat for seat in seats if seat.child_id == child.id).animal = animal


def archive_child(tx: Transaction, child: Child, archived: bool) -> None:
    if archived:
        withdraw_child(tx, child.id)
    child.archived = archived


def merge_some(tx: Transaction, twin: Child, kept: Child) -> bool:
    """One step of merging a child who is listed twice. The last step removes the twin, and returns False."""
    for kind in CREDITED:
        some = select(kind.id).filter_by(child_id=twin.id).limit(ROWS_AT_ONCE)
        if (
            tx.session.connection()
            .execute(update(kind).where(kind.id.in_(some)).values(child_id=kept.id))
            .rowcount
        ):
            return True
    withdraw_child(tx, twin.id)
    for column in (Seat.child_id, Sitting.name_id, Sitting.child_id):
        tx.session.execute(update(column.class_).where(column == twin.id).values({column: kept.id}))
    merge_steering(tx, twin, kept)
    merge_camps(tx, twin, kept)
    merge_groups(tx, twin, kept)
    merge_standings(tx, twin, kept)
    tx.session.delete(twin)
    tx.session.flush()  # frees the card's code
    if not kept.card_code:
        tx.change(kept, card_code=twin.card_code, picture_password=twin.picture_password)
    kept.archived = kept.archived and twin.archived
    return False


def cards_of(tx: Transaction, class_id: int) -> Sequence[Child]:
    """The class's children, each with a code and pictures. Nobody has them until cards are looked at."""
    children = children_of(class_id)
    for child in children:
        child.card_code = child.card_code or new_code(CARD_LENGTH)
        child.picture_password = child.picture_password or new_picture_password()
    return children


def replace_card(tx: Transaction, child: Child) -> None:
    release(tx, child.id)
    tx.change(child, card_code=new_code(CARD_LENGTH), picture_password=new_picture_password())
