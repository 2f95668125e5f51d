"""The class's page: what to teach next, then the evidence."""

from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mathdice.demo.demo_class import add_demo
from mathdice.learning.advice import TooLittleData
from mathdice.services.people.classes import children_of, classes_of
from mathdice.services.reports.counting import reports_by_child
from mathdice.services.reports.findings import advice_for, missed_sums, slip_kinds
from mathdice.services.reports.report import together
from mathdice.services.reports.scope import lessons_of
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.current_class import current_class, switch_to_class
from mathdice.web.access.visitor import adult_id, my_class, visitor
from mathdice.web.reports.filters import read_filters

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
    whole, advice = together(reports.values()), advice_for(reports)
    return render_template(
        "reports/missed_sums.html",
        school_class=school_class,
        classes=classes_of(adult_id()),
        owner=visitor().owner,
        filters=filters,
        children={child.id: child for child in children},
        reports=reports,
        report=whole,
        too_little=advice if isinstance(advice, TooLittleData) else None,
        suggestions=() if isinstance(advice, TooLittleData) else advice,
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
    return redirect(url_for(".missed_sums"), 303)
