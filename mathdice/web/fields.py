"""What the pages' forms share."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from flask import abort, request
from flask_babel import gettext, lazy_gettext
from flask_wtf import FlaskForm
from wtforms import HiddenField, SelectChoice, SelectField, StringField, ValidationError
from wtforms.form import BaseForm
from wtforms.validators import Regexp

from mathdice.rules.names import MAX_NAME, clean_name


class PageForm(FlaskForm):
    """Flask-WTF's form, with types."""

    def __init__(self, **options: Any) -> None:
        FlaskForm.__init__(self, **options)

    def accepted(self) -> bool:
        """Whether it was sent, and is right."""
        return request.method == "POST" and self.validate()

    def insist(self) -> Self:
        """For forms with nothing to type in, which only a damaged request can get wrong."""
        return self if self.validate() else abort(400)

    @property
    def status(self) -> int:
        return 422 if self.errors else 200


class NameField(StringField):
    """A name in any script. The page keeps what was typed; `cleaned` is what gets stored."""

    @property
    def cleaned(self) -> str:
        return clean_name(self.data or "")

    def pre_validate(self, form: BaseForm) -> None:
        if self.data and not self.cleaned:
            raise ValidationError(gettext("This name is blank. Type a name, or clear the box."))
        if len(self.cleaned) > MAX_NAME:
            raise ValidationError(gettext("A name can have %(most)d characters at most.", most=MAX_NAME))


def choices(labels: Mapping[Any, Any]) -> list[SelectChoice]:
    return [SelectChoice(str(value), label) for value, label in labels.items()]


def choice_field(
    label: Any = None, labels: Mapping[Any, Any] | None = None, default: str = ""
) -> SelectField:
    message = lazy_gettext("That is not one of the choices. Pick one from the list.")
    return SelectField(label, choices=choices(labels or {}), default=default, invalid_choice_message=message)


def key_field() -> HiddenField:
    """Holds the `new_key()` that the form was shown with."""
    return HiddenField(validators=[Regexp(r"[A-Za-z0-9_-]{1,32}\Z")])


def add_error(field: StringField | SelectField, message: str) -> None:
    errors: Sequence[str] = field.errors
    field.errors = [*errors, message]
