"""The one form for steering, whether of one child or of many."""

from flask_babel import gettext, lazy_gettext
from wtforms import SelectChoice

from mathdice.learning.climber import HEAD_STARTS
from mathdice.learning.ladder import FAMILIES, STAGES
from mathdice.services.classroom.steering import Changes, Limit
from mathdice.services.play.climbers import FOCUS_LASTS
from mathdice.web.rendering.fields import PageForm, add_error, choice_field
from mathdice.web.rendering.ladder_names import family_name, stage_name

_NONE = "none"  # an empty value leaves a setting as it is
_LIMITS = {
    _NONE: Limit(),
    **{f"pin-{stage}": Limit(pinned_stage=stage) for stage in STAGES},
    **{f"cap-{stage}": Limit(stage_cap=stage) for stage in STAGES[:-1]},
}
_AGES = {
    5: lazy_gettext("Age 5: Kindergarten, Year 1"),
    6: lazy_gettext("Age 6: Grade 1, Year 2"),
    7: lazy_gettext("Age 7: Grade 2, Year 3"),
    8: lazy_gettext("Age 8: Grade 3, Year 4"),
    9: lazy_gettext("Age 9 or more: Grade 4, Year 5"),
}


def stage_title(stage: int) -> str:
    return str(gettext("Stage %(number)d: %(name)s", number=stage, name=stage_name(stage)))


class SteeringForm(PageForm):
    limit = choice_field(lazy_gettext("Pin or cap a stage"))
    focus = choice_field(lazy_gettext("Focus on a family"))
    age = choice_field(lazy_gettext("Head start"))

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        keep = SelectChoice("", gettext("Leave as it is"))
        self.limit.choices = [keep, *(_limit_choice(value, limit) for value, limit in _LIMITS.items())]
        self.limit.description = gettext("A pin keeps them on one stage. A cap stops them going higher.")
        self.focus.choices = [
            keep,
            SelectChoice(_NONE, gettext("No focus")),
            *(
                SelectChoice(key, family_name(family), optgroup=stage_title(family.stage))
                for key, family in FAMILIES.items()
            ),
        ]
        self.focus.description = gettext(
            "Most of each climb, for %(days)d days, whatever their stage.", days=FOCUS_LASTS.days
        )
        self.age.choices = [
            keep,
            SelectChoice(_NONE, gettext("No head start")),
            *(SelectChoice(str(age), str(_AGES[age])) for age in HEAD_STARTS),
        ]
        self.age.description = gettext("Where a child's very first climb begins. The age is not stored.")

    def accepted(self) -> bool:
        if super().accepted() and not self.changes():
            add_error(self.limit, gettext("Choose something to change."))
        return not self.errors

    def changes(self) -> Changes:
        changes = Changes()
        if self.limit.data:
            changes["limit"] = _LIMITS[self.limit.data]
        if self.focus.data:
            changes["focus"] = FAMILIES.get(self.focus.data)
        if self.age.data:
            changes["head_start"] = None if self.age.data == _NONE else HEAD_STARTS[int(self.age.data)]
        return changes


def _limit_choice(value: str, limit: Limit) -> SelectChoice:
    if stage := limit.pinned_stage:
        label = gettext("Pin at %(number)d: %(name)s", number=stage, name=stage_name(stage))
        return SelectChoice(value, label, optgroup=gettext("Only this stage"))
    if stage := limit.stage_cap:
        label = gettext("Cap at %(number)d: %(name)s", number=stage, name=stage_name(stage))
        return SelectChoice(value, label, optgroup=gettext("No higher than this stage"))
    return SelectChoice(value, gettext("No pin or cap"))
