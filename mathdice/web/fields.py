"""What the pages' forms share."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any, Self

from flask import abort, request
from flask_babel import gettext, lazy_gettext
from flask_wtf import FlaskForm
from werkzeug.datastructures import ImmutableMultiDict
from wtforms import (
    BooleanField,
    FileField,
    HiddenField,
    SelectChoice,
    SelectField,
    StringField,
    ValidationError,
)
from wtforms.form import BaseForm

from mathdice.rules.names import MAX_NAME, clean_name


class PageForm(FlaskForm):
    """Flask-WTF's form, with types."""

    def __init__(self, **options: Any) -> None:
        FlaskForm.__init__(self, **options)

    class Meta:
        def wrap_formdata(self, form: BaseForm, formdata: Any) -> Any:
            """Leave out what no page sends and WTForms would trip on: odd field names, and files for text."""
            sent = FlaskForm.Meta.wrap_formdata(self, form, formdata)  # type: ignore[arg-type]
            if sent is None:
                return None
            return ImmutableMultiDict(
                (name, value)
                for name, value in sent.items(multi=True)
                if name.isascii()
                and len(name) <= 64
                and (isinstance(value, str) or (name in form and isinstance(form[name], FileField)))
            )

    def sent_key(self) -> str:
        """The same for the same showing of the form with the same entries, as a double tap sends."""
        sent = [
            pair for pair in request.form.items(multi=True) if pair[0] not in ("csrf_token", "gate_answer")
        ]
        return hashlib.sha256(ascii(sorted(sent)).encode()).hexdigest()[:20]

    def accepted(self) -> bool:
        """Whether it was sent, and is right."""
        return request.method == "POST" and self.validate()

    def insist(self) -> Self:
        """For forms with nothing to type in, which only a damaged request can get wrong."""
        return self if self.validate() else abort(400)

    @property
    def status(self) -> int:
        return 422 if self.errors else 200


class SwitchForm(PageForm):
    on = BooleanField()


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
    return HiddenField()


def add_error(field: StringField | SelectField, message: str) -> None:
    errors: Sequence[str] = field.errors
    field.errors = [*errors, message]
