"""Growth: facts known then and now, for the class or one child, by curriculum line. It prints on one page."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import lazy_gettext

from mathdice.learning.curriculum import AUSTRALIA, COMMON_CORE, ENGLAND
from mathdice.learning.growth import ENOUGH_ANSWERS
from mathdice.services.reports.growth import growth_of, on_line, refresh_standings
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.visitor import my_class
from mathdice.web.rendering.fields import choice_field
from mathdice.web.reports.filters import DatesForm, chosen_children
from mathdice.web.reports.growth_chart import growth_chart
from mathdice.web.reports.local_days import end_of, local_now, start_of, zone

pages = Blueprint("growth", __name__)

_LINES = {"england": ENGLAND, "common_core": COMMON_CORE, "australia": AUSTRALIA}
_CURRICULA = {
    "england": lazy_gettext("Ready-to-progress criteria (England)"),
    "common_core": lazy_gettext("Common Core (United States)"),
    "australia": lazy_gettext("Australian Curriculum"),
}


class GrowthForm(DatesForm):
    curriculum = choice_field(lazy_gettext("Curriculum"), _CURRICULA, "england")


@pages.get("/classes/<int:class_id>/growth")
@audience(Audience.ADULT)
def show(class_id: int) -> ResponseReturnValue:
    school_class, form = my_class(class_id), GrowthForm(formdata=request.args, meta={"csrf": False})
    refresh_standings(class_id)
    children = {child.id: child for child in chosen_children(school_class)}
    alone = next(iter(children.values())) if len(request.args.getlist("child")) == 1 else None
    page = {"school_class": school_class, "form": form, "children": children, "child": alone}
    if not form.validate():
        return render_template("reports/growth.html", **page), form.status
    first, last = form.first.data, min(form.last.data or local_now().date(), local_now().date())
    if growths := growth_of(children, start_of(first) if first else None, end_of(last)):
        placed = min(one.then.at for one in growths.values()).astimezone(zone()).date()
        first, lines = min(max(first or placed, placed), last), _LINES[form.curriculum.data]
        page |= {
            "chart": growth_chart(growths, first, last),
            "lines": {line: on_line(growths.values(), families) for line, families in lines.items()},
        }
    return render_template(
        "reports/growth.html",
        **page,
        growths=growths,
        first=first,
        last=last,
        curriculum=_CURRICULA[form.curriculum.data],
        enough=ENOUGH_ANSWERS,
    )
