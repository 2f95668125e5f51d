"""What the forms about people share."""

from typing import Any

from flask_babel import gettext, lazy_gettext
from wtforms import PasswordField
from wtforms.validators import DataRequired, Length

from mathdice.services.people.throttle import WINDOW_MINUTES
from mathdice.web.rendering.fields import NameField

MIN_PASSWORD = 8


def name_field(label: Any, description: Any = "") -> NameField:
    return NameField(label, [DataRequired(lazy_gettext("Type a name."))], description=description)


def new_password_field(label: Any, *validators: Any) -> PasswordField:
    rule = lazy_gettext("Use at least %(least)d characters.", least=MIN_PASSWORD)
    return PasswordField(label, [*validators, Length(MIN_PASSWORD, message=rule)], description=rule)


def adults_name_taken() -> str:
    return str(gettext("Another adult has this name. Add a letter to tell them apart."))


def too_many_tries() -> str:
    return str(gettext("Too many wrong tries. Wait %(minutes)d minutes.", minutes=WINDOW_MINUTES))
