"""Missed sums: the evidence behind This week."""

from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mathdice.demo.demo_class import add_demo
from mathdice.services.people.classes import children_of, classes_of
from mathdice.services.reports.counting import reports_by_child
from mathdice.services.reports.findings import missed_sums, slip_kinds
from mathdice.services.reports.report import together
from mathdice.services.reports.scope import lessons_of
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.current_class import current_class, switch_to_class
from mathdice.web.access.visitor import adult_id, my_class
from mathdice.web.reports.filters import read_filters
from mathdice.web.reports.heat_map import read_heat_map

pages = Blueprint("reports", __name__)


@pages.get("/missed-sums", endpoint="missed_sums")
@audience(Audience.ADULT)
def current() -> ResponseReturnValue:
    """To the class that the query names, itself or by one of its lessons; or else to the one used last."""
    named, lesson = request.args.get("of", type=int), request.args.get("lesson", type=int)
    mine = (c for c in classes_of(adult_id()) if c.id == named or (lesson and lesson in lessons_of(c.id)))
    page = url_for(".dashboard", class_id=(next(mine, None) or current_class()).id)
    query = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "of"])
    return redirect(f"{page}?{query}" if query else page)


@pages.get("/reports/<int:class_id>/missed-sums")
@audience(Audience.ADULT)
def dashboard(class_id: int) -> str:
    school_class = switch_to_class(class_id)
    filters, children = read_filters(school_class), children_of(class_id)
    scope = filters.scope(children)
    reports = reports_by_child(scope)
    whole = together(reports.values())
    return render_template(
        "reports/missed_sums.html",
        school_class=school_class,
        filters=filters,
        children={child.id: child for child in children},
        reports=reports,
        report=whole,
        heat_map=read_heat_map(reports.values(), whole),
        missed=missed_sums(reports, whole),
        slips=slip_kinds(scope, whole),
    )


@pages.post("/missed-sums/class/<int:class_id>")
@audience(Audience.ADULT)
def switch_class(class_id: int) -> ResponseReturnValue:
    """For a page that was opened before the menu held links."""
    return redirect(url_for(".dashboard", class_id=my_class(class_id).id), 303)


@pages.post("/missed-sums/demo")
@audience(Audience.OWNER)
def demo() -> ResponseReturnValue:
    add_demo()
    return redirect(url_for("week.current"), 303)
