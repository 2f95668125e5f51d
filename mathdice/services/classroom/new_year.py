"""July: children move up to next year's class with their records, and leavers are archived."""

import re
from collections.abc import Sequence

from mathdice.rules.names import MAX_NAME
from mathdice.services.classroom.children import archive_child, move_child
from mathdice.services.classroom.lessons import end_lesson, open_lesson_of
from mathdice.services.people.classes import children_by_key, class_named, remember_class
from mathdice.services.people.teaching import create_class, share_class, teachers_of
from mathdice.services.transaction import Transaction
from mathdice.storage.columns import now
from mathdice.storage.people import Child, SchoolClass

_CARRIED_UP = ("language", "cards_only", "picture_passwords", "weekly_goal")


class NamesakesError(Exception):
    """Next year's class has children of these names already. Nothing was changed."""

    def __init__(self, children: Sequence[Child]) -> None:
        self.children = children


def next_name(school_class: SchoolClass) -> str:
    """ "Year 1" suggests "Year 2", unless there is one. Any other name gets the year added."""
    higher = re.sub("[0-9]+", lambda number: str(int(number[0]) + 1), school_class.name, count=1)
    if higher == school_class.name or class_named(higher) or len(higher) > MAX_NAME:
        return f"{school_class.name[: MAX_NAME - 5]} {now().year}".strip()
    return higher


def move_up(
    tx: Transaction, adult_id: int, school_class: SchoolClass, children: Sequence[Child], name: str
) -> SchoolClass:
    """To the adult's class of that name. A new one gets this one's settings and adults.

    May raise NameTakenError or NamesakesError.
    """
    is_new = class_named(name) is None
    above = create_class(tx, adult_id, name)
    there = children_by_key(above.id)
    if namesakes := [child for child in children if child.name_key in there]:
        raise NamesakesError(namesakes)
    if is_new:
        tx.change(above, **{setting: getattr(school_class, setting) for setting in _CARRIED_UP})
        for adult in teachers_of(school_class.id):
            share_class(tx, above.id, adult.id)
    if lesson := open_lesson_of(school_class.id):
        end_lesson(tx, lesson)
    for child in children:
        move_child(tx, child, above.id)
    remember_class(tx, adult_id, above)
    return above


def archive_leavers(tx: Transaction, leavers: Sequence[Child]) -> None:
    for child in leavers:
        archive_child(tx, child, archived=True)
