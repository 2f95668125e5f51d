"""The languages that adults have chosen: a child's own, or else their class's."""

from mathdice.services.people.classes import find_child, find_class
from mathdice.services.people.sign_in import Visitor
from mathdice.storage.people import Child


def language_of(child: Child) -> str:
    return child.language or _class_language(child.class_id)


def device_language(device: Visitor) -> str:
    first = find_child(device.child_ids[0]) if device.child_ids else None
    return language_of(first) if first else _class_language(device.class_id or 0)


def _class_language(class_id: int) -> str:
    school_class = find_class(class_id)
    return school_class.language if school_class else ""
