"""The class that an adult is working with, for addresses that name none."""

from contextlib import suppress

from sqlalchemy.exc import OperationalError

from mathdice.services.people.classes import ensure_class, last_class, remember_class
from mathdice.storage.people import SchoolClass
from mathdice.web.access.visitor import adult_id, my_class
from mathdice.web.access.writing import writing


def current_class(*, real: bool = False) -> SchoolClass:
    """With `real`, never the demo."""
    if found := last_class(adult_id(), real=real):
        return found
    with writing() as tx:
        return ensure_class(tx, adult_id())


def switch_to_class(class_id: int) -> SchoolClass:
    if my_class(class_id) is not last_class(adult_id()):
        # A full disk must not keep an adult from the records.
        with suppress(OperationalError), writing() as tx:
            remember_class(tx, adult_id(), my_class(class_id))
    return my_class(class_id)
