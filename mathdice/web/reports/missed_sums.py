"""The class's page: what to teach next, then the evidence."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mathdice.learning.advice import TooLittleData
from mathdice.services.people.classes import children_of, classes_of
from mathdice.services.reports.counting import reports_by_child
from mathdice.services.reports.demo import add_demo
from mathdice.services.reports.findings import advice_for, missed_sums, slip_kinds
from mathdice.services.reports.report import together
from mathdice.web.audience import Audience, audience
from mathdice.web.current_class import current_class, switch_to_class
from mathdice.web.reports.filters import read_filters
from mathdice.web.visitor import adult_id, visitor

pages = Blueprint("reports", __name__, url_prefix="/missed-sums")


@pages.get("", endpoint="missed_sums")
@audience(Audience.ADULT)
def show() -> str:
    # A page about one class leads back to that class, whichever was used last.
    asked = next((c for c in classes_of(adult_id()) if str(c.id) == request.args.get("of")), None)
    school_class = switch_to_class(asked.id) if asked else current_class()
    filters, children = read_filters(school_class), children_of(school_class.id)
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


@pages.post("/class/<int:class_id>")
@audience(Audience.ADULT)
def switch_class(class_id: int) -> ResponseReturnValue:
    switch_to_class(class_id)
    return redirect(url_for(".missed_sums"), 303)


@pages.post("/demo")
@audience(Audience.OWNER)
def demo() -> ResponseReturnValue:
    add_demo()
    return redirect(url_for(".missed_sums"), 303)
