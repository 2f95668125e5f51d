"""Choosing the rules, in a parent's words."""

from flask_babel import lazy_gettext
from wtforms import Form, SelectField

from mathdice.learning.duration import likely_minutes
from mathdice.rules.options import MAX_SEATS, PRESETS
from mathdice.rules.record import Json, read_options
from mathdice.services.play.plans import WAYS, Setup
from mathdice.web.rendering.fields import choice_field

LENGTHS: dict[str, Json] = {"full": {}, "short": {"way_back": False}, "gentle": {"top": 6}}
_VALUES = {"yes": True, "no": False, "2": 2, "3": 3}


def _option(label: object, labels: dict[str, object]) -> SelectField:
    return choice_field(label, {"": lazy_gettext("As in the chosen game"), **labels})


class RulesForm(Form):
    preset = choice_field(labels={name: name for name in PRESETS}, default="centennial")
    way = choice_field(labels={way: way for way in WAYS}, default="fair")
    length = choice_field(labels={name: name for name in LENGTHS}, default="full")
    dice = _option(
        lazy_gettext("How many dice?"),
        {"3": lazy_gettext("Three"), "2": lazy_gettext("Two: easier sums")},
    )
    reuse_dice = _option(
        lazy_gettext("Can a die be used again in the next sum?"),
        {"yes": lazy_gettext("Yes, as often as you like"), "no": lazy_gettext("No, once per throw")},
    )
    roll_again = _option(
        lazy_gettext("After moving, who throws?"),
        {"no": lazy_gettext("The next child"), "yes": lazy_gettext("The same child again")},
    )
    one_step = _option(
        lazy_gettext("How far can one throw go?"),
        {"no": lazy_gettext("As far as the dice allow"), "yes": lazy_gettext("One square")},
    )
    rest_at_top = _option(
        lazy_gettext("What happens at the top?"),
        {"yes": lazy_gettext("Rest until the next turn"), "no": lazy_gettext("Go straight on down")},
    )
    missed = _option(
        lazy_gettext("When a child overlooks a number"),
        {
            "claim": lazy_gettext("Others who need it may claim it"),
            "award": lazy_gettext("Others who need it move at once"),
            "off": lazy_gettext("Nobody else moves"),
        },
    )

    @property
    def singles(self) -> list[SelectField]:
        """The single options, each named as in the game record."""
        return [self.dice, self.reuse_dice, self.roll_again, self.one_step, self.rest_at_top, self.missed]

    @property
    def changed(self) -> bool:
        return self.preset.data != "centennial" or any(field.data for field in self.singles)

    @property
    def varied(self) -> bool:
        return self.changed or self.length.data != "full"

    def setup(self) -> Setup:
        if self.way.data != "fair":  # the other choices are the traditional game's
            return WAYS[self.way.data]
        chosen = {
            field.short_name: _VALUES.get(field.data, field.data) for field in self.singles if field.data
        }
        return Setup(
            read_options({"preset": self.preset.data, **LENGTHS[self.length.data], **chosen}),
        )

    @staticmethod
    def minutes(length: str) -> dict[int, int]:
        """By the number of seats, under the usual rules."""
        return {
            seats: likely_minutes(read_options(LENGTHS[length]), seats) for seats in range(1, MAX_SEATS + 1)
        }
