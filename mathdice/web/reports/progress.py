"""A child's own progress: the sums that they have collected."""

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from mathdice.services.people.classes import find_child
from mathdice.services.reports.scope import Scope
from mathdice.services.reports.timeline import sums_collected
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.visitor import home_address, visitor
from mathdice.web.reports.shelves import shelves_for

pages = Blueprint("progress", __name__)


@pages.get("/me/sums")
@audience(Audience.CHILD)
def mine() -> ResponseReturnValue:
    """Children who share a device see theirs one at a time, so that nothing invites comparing."""
    here = {child.id: child for child in map(find_child, visitor().child_ids) if child}
    if not here:
        return redirect(home_address())
    child = here.get(request.args.get("child", next(iter(here)), type=int)) or abort(404)
    collected = set(sums_collected(Scope((child.id,))))
    return render_template(
        "reports/my_sums.html",
        child=child,
        here=here.values(),
        shelves=shelves_for(collected),
        collected=collected,
        home=home_address(),
    )
