"""Seating a class."""

from flask_babel import lazy_gettext
from wtforms import BooleanField, FormField, IntegerField

from mathdice.learning.throws import DiceSource
from mathdice.rules.options import MAX_SEATS
from mathdice.services.play.climbs import USUAL_MINUTES
from mathdice.services.play.plans import Plan
from mathdice.web.rendering.fields import PageForm, choice_field
from mathdice.web.start.rules_form import RulesForm

USUAL_SIZE = 3  # at larger tables children mostly wait


class SeatingForm(PageForm):
    size = choice_field(
        lazy_gettext("Children at a table"), {size: size for size in range(1, MAX_SEATS + 1)}, str(USUAL_SIZE)
    )
    order = choice_field(
        lazy_gettext("Who sits together"),
        {"random": lazy_gettext("At random"), "accuracy": lazy_gettext("By similar accuracy")},
        "random",
    )
    minutes = choice_field(
        lazy_gettext("Minutes of climbing, to size the goal"),
        {minutes: minutes for minutes in (5, 10, 15, 20, 30)},
        str(USUAL_MINUTES),
    )
    carry_on = BooleanField(default=True)
    carry_on_climb = BooleanField(default=True)
    rules = FormField(RulesForm)

    def plan(self) -> Plan:
        return Plan(self.rules.form.setup(), int(self.size.data))

    def carries_on(self) -> bool:
        climbing = self.rules.form.way.data == DiceSource.CLIMB
        return self.carry_on_climb.data if climbing else self.carry_on.data


class MoveChildForm(PageForm):
    game = IntegerField()  # none for a new table
