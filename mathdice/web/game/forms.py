"""What the game page sends."""

from wtforms import HiddenField, StringField
from wtforms.validators import AnyOf, InputRequired, Optional

from mathdice.rules.options import MAX_SEATS
from mathdice.rules.reading import MAX_LENGTH
from mathdice.services.play.moves import Press
from mathdice.services.play.recording import Sender
from mathdice.services.play.tables import Table
from mathdice.web.fields import PageForm, key_field
from mathdice.web.visitor import visitor

KEYS = (*"123456", "+", "back")
DEEDS = ("roll", "check", "no_way", "skip", "computer", "hint", "panel")


class SeatForm(PageForm):
    class Meta:
        csrf = False  # web/access.py has checked it

        def get_translations(self, form: object) -> None:
            """Its errors are never shown, and finding the language for them would slow every move."""

    seat = HiddenField(validators=[AnyOf([str(seat) for seat in range(MAX_SEATS)])])

    @property
    def seat_number(self) -> int:
        return int(self.seat.data or 0)


class PressForm(SeatForm):
    key = key_field()
    prompt = HiddenField(validators=[InputRequired()])

    def press(self, table: Table) -> Press:
        """May raise RepeatedError or TooLateError."""
        seat = self.seat_number
        child_id = table.players[seat].child_id if seat < len(table.players) else None
        # After a lost reply, the same press is a repeat but a changed sum is not.
        sender = Sender(self.sent_key(), visitor().sittings.get(child_id or 0))
        return Press(table, seat, self.prompt.data or "", sender)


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
