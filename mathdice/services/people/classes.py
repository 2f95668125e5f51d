"""Finding adults' classes, and the children in them."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import select

from mathdice.rules.names import alphabetical, name_key
from mathdice.services.people.animals import ANIMALS
from mathdice.services.transaction import writing
from mathdice.storage.database import db
from mathdice.storage.people import Adult, Child, SchoolClass, Teaching


class NameTakenError(Exception):
    """Somebody else has that name. Nothing was changed."""


def ensure_owner() -> Adult:
    """The owner, made with a home class on first use. For use inside a writing transaction."""
    owner = db.session.scalar(select(Adult).where(Adult.owner))
    if owner is None:
        owner = Adult(owner=True)
        db.session.add(owner)
        db.session.flush()
        add_class(owner, SchoolClass())
    return owner


def add_class(adult: Adult, school_class: SchoolClass) -> SchoolClass:
    """For use inside a writing transaction."""
    db.session.add(school_class)
    db.session.flush()
    db.session.add(Teaching(adult_id=adult.id, class_id=school_class.id))
    adult.last_class_id = school_class.id
    return school_class


def add_child(class_id: int, name: str, avoid: Sequence[str] = ()) -> Child:
    """For use inside a writing transaction."""
    return add_children(class_id, [name], avoid)[0]


def add_children(class_id: int, names: Sequence[str], avoid: Sequence[str] = ()) -> list[Child]:
    """Each with the animal least used in the class. For use inside a writing transaction."""
    taken = Counter([*db.session.scalars(select(Child.animal).filter_by(class_id=class_id)), *avoid])
    children = []
    for name in names:
        animal = min(ANIMALS, key=taken.__getitem__)
        taken[animal] += 1
        children.append(Child(class_id=class_id, name=name, name_key=name_key(name), animal=animal))
    db.session.add_all(children)
    db.session.flush()
    return children


def classes_of(adult_id: int) -> Sequence[SchoolClass]:
    query = select(SchoolClass).join(Teaching).where(Teaching.adult_id == adult_id).order_by(SchoolClass.id)
    return db.session.scalars(query).all()


def current_class(adult_id: int, *, real: bool = False) -> SchoolClass:
    """The class last used or added; with `real`, never the demo. An adult who has none is given one."""
    if found := _current_class(adult_id, real):
        return found
    with writing():
        return _current_class(adult_id, real) or add_class(db.session.get_one(Adult, adult_id), SchoolClass())


def _current_class(adult_id: int, real: bool) -> SchoolClass | None:
    last_id = db.session.scalar(select(Adult.last_class_id).filter_by(id=adult_id))
    choices = [found for found in classes_of(adult_id) if not (real and found.made_up)]
    return max(choices, key=lambda found: (found.id == last_id, found.id), default=None)


def remember_class(adult_id: int, class_id: int) -> None:
    if db.session.scalar(select(Adult.last_class_id).filter_by(id=adult_id)) != class_id:
        with writing():
            db.session.get_one(Adult, adult_id).last_class_id = class_id


def find_class(class_id: int) -> SchoolClass | None:
    return db.session.get(SchoolClass, class_id)


def find_child(child_id: int) -> Child | None:
    return db.session.get(Child, child_id)


def teaches(adult_id: int, class_id: int) -> bool:
    return db.session.get(Teaching, (adult_id, class_id)) is not None


def children_of(class_id: int, *, archived: bool = False) -> Sequence[Child]:
    query = select(Child).filter_by(class_id=class_id, archived=archived)
    return sorted(db.session.scalars(query), key=lambda child: alphabetical(child.name))


def children_by_key(class_id: int) -> dict[str, Child]:
    """Archived children too, as they keep their names."""
    children = db.session.scalars(select(Child).filter_by(class_id=class_id))
    return {child.name_key: child for child in sorted(children, key=lambda child: alphabetical(child.name))}
