"""What the game page sends."""

import hashlib

from wtforms import BooleanField, HiddenField, IntegerField, StringField
from wtforms.validators import AnyOf, InputRequired, NumberRange, Optional

from mathdice.rules.options import MAX_SEATS
from mathdice.rules.reading import MAX_LENGTH
from mathdice.services.moves import Press
from mathdice.web.fields import PageForm, key_field

KEYS = (*"123456", "+", "back")
DEEDS = ("roll", "check", "no_way", "hint", "panel")


class SeatForm(PageForm):
    seat = IntegerField(validators=[InputRequired(), NumberRange(0, MAX_SEATS - 1)])


class PressForm(SeatForm):
    key = key_field()
    moment = HiddenField(validators=[InputRequired()])

    def press(self, game_id: int) -> Press:
        return Press(game_id, self._key(), self.seat.data or 0, self.moment.data or "")

    def _key(self) -> str:
        # With what was sent: after a lost reply, the same press is a repeat but a changed sum is not.
        sent = [(name, value) for name, value in self.data.items() if name != "csrf_token"]
        return hashlib.sha256(ascii(sent).encode()).hexdigest()[:20]


class MoveForm(PressForm):
    do = StringField(validators=[Optional(), AnyOf(DEEDS)])
    keypad = StringField(validators=[Optional(), AnyOf(KEYS)])
    sum = StringField()
    sure = HiddenField()  # the half-typed sum that "No way" has already asked about

    @property
    def typed(self) -> str:
        # One character past the limit is enough for the engine to find it unreadable.
        return (self.sum.data or "")[: MAX_LENGTH + 1]

    def after_keypad(self) -> str:
        """The sum after one of the page's keys, for browsers with no JavaScript; keypad.js does the same."""
        text, key = self.typed.rstrip(), self.keypad.data
        if key == "back":
            return text[:-1].rstrip().removesuffix("+").rstrip()
        if text and not text.endswith("+"):
            text += " +"
        return f"{text} {'' if key == '+' else key}".lstrip()


class SwitchForm(PageForm):
    on = BooleanField()
