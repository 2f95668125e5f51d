"""Adults' classes, and the children in them."""

from collections.abc import Sequence

from sqlalchemy import select

from mathdice.storage.database import db
from mathdice.storage.people import Adult, Child, SchoolClass, Teaching


def ensure_owner() -> Adult:
    """The owner, made with a home class on first use. Call it inside a writing transaction."""
    owner = db.session.scalar(select(Adult).where(Adult.owner))
    if owner is None:
        home = SchoolClass()
        db.session.add(home)
        db.session.flush()
        owner = Adult(owner=True, last_class_id=home.id)
        db.session.add(owner)
        db.session.flush()
        db.session.add(Teaching(adult_id=owner.id, class_id=home.id))
    return owner


def current_class(adult_id: int) -> SchoolClass:
    query = select(SchoolClass).join(Adult, Adult.last_class_id == SchoolClass.id).where(Adult.id == adult_id)
    return db.session.scalars(query).one()


def teaches(adult_id: int, class_id: int) -> bool:
    return db.session.get(Teaching, (adult_id, class_id)) is not None


def children_of(class_id: int) -> Sequence[Child]:
    return db.session.scalars(select(Child).filter_by(class_id=class_id).order_by(Child.name_key)).all()
