"""What each child found and missed."""

from flask import Blueprint, render_template

from mathdice.services.classes import children_of, current_class
from mathdice.services.figures import figures_by_child, misses_by_child
from mathdice.web.audience import Audience, audience
from mathdice.web.visitor import adult_id

pages = Blueprint("reports", __name__)


@pages.get("/missed-sums")
@audience(Audience.ADULT)
def missed_sums() -> str:
    children = children_of(current_class(adult_id()).id)
    ids = [child.id for child in children]
    return render_template(
        "reports/missed_sums.html",
        children=children,
        figures=figures_by_child(ids),
        misses=misses_by_child(ids),
    )
