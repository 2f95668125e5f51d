"""Choosing the rules, in a parent's words."""

from flask_babel import lazy_gettext
from wtforms import Form, SelectField

from mathdice.rules.options import PRESETS, Options
from mathdice.rules.record import read_options
from mathdice.web.fields import choice_field

_VALUES = {"yes": True, "no": False, "2": 2, "3": 3}


def _option(label: object, labels: dict[str, object]) -> SelectField:
    return choice_field(label, {"": lazy_gettext("As in the chosen game"), **labels})


class RulesForm(Form):
    """Its fields are named as in the game record."""

    preset = choice_field(labels={name: name for name in PRESETS}, default="centennial")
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

    def options(self) -> Options:
        return read_options({name: _VALUES.get(value, value) for name, value in self.data.items() if value})
