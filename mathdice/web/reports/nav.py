"""What parts/nav.html needs."""

from collections.abc import Sequence

from flask import Blueprint

from mathdice.services.people.adults import is_at_school
from mathdice.services.people.classes import classes_of, last_class
from mathdice.storage.people import SchoolClass
from mathdice.web.access.visitor import adult_id

pages = Blueprint("nav", __name__)


@pages.app_template_global()
def my_classes() -> Sequence[SchoolClass]:
    return classes_of(adult_id())


@pages.app_template_global()
def class_in_use() -> SchoolClass | None:
    return last_class(adult_id())


@pages.app_template_global()
def is_school(school_class: SchoolClass) -> bool:
    return is_at_school(adult_id(), school_class)
