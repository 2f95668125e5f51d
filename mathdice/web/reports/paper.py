"""What can be printed. Every sheet fits both A4 and Letter, so the printer's own paper decides."""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, render_template, request
from flask_babel import force_locale
from markupsafe import Markup
from wtforms import BooleanField

from mathdice.learning.ladder import FAMILIES, STAGES
from mathdice.services.people.classes import children_of, language_of
from mathdice.services.play.climbers import climbers_of
from mathdice.services.reports.boards import board_for
from mathdice.services.reports.counting import reports_by_child
from mathdice.services.reports.findings import next_for
from mathdice.services.reports.growth import growth_of, refresh_standings
from mathdice.services.reports.timeline import sums_collected
from mathdice.services.reports.worksheets import worksheet_for
from mathdice.storage.columns import now
from mathdice.storage.people import Child
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.visitor import my_class
from mathdice.web.rendering.fields import PageForm, choice_field
from mathdice.web.rendering.languages import known
from mathdice.web.reports.filters import Filters, chosen_children, read_filters
from mathdice.web.reports.local_days import local_now

pages = Blueprint("paper", __name__, url_prefix="/reports/<int:class_id>/print")


class WorksheetForm(PageForm):
    family = choice_field(labels=dict.fromkeys(("", *FAMILIES), ""))
    together = BooleanField()  # the same questions for all, from everybody's misses


class BoardForm(PageForm):
    stage = choice_field(labels=dict.fromkeys(("", *STAGES), ""))  # none for the traditional board


@pages.get("")
@audience(Audience.ADULT)
def choose(class_id: int) -> str:
    filters = read_filters(my_class(class_id))
    return render_template(
        "reports/paper/choose.html",
        school_class=filters.school_class,
        filters=filters,
        children=children_of(class_id),
        stages=STAGES,
    )


@pages.get("/parents")
@audience(Audience.ADULT)
def parents(class_id: int) -> str:
    refresh_standings(my_class(class_id).id)
    filters, children = _asked(class_id)
    scope, climbers = filters.scope(children), climbers_of(children)
    reports, growths = reports_by_child(scope), growth_of(scope.child_ids, scope.since, scope.before or now())
    sheets = [
        child_sheet(
            "parents",
            child,
            filters,
            played=reports[child.id].played,
            climber=climbers[child.id],
            growth=growths.get(child.id),
            coming=next_for(climbers[child.id], reports[child.id]),
        )
        for child in children
    ]
    return render_template("reports/paper/sheets.html", layout="parents", filters=filters, sheets=sheets)


@pages.get("/worksheets")
@audience(Audience.ADULT)
def worksheets(class_id: int) -> str:
    filters, children = _asked(class_id)
    form = WorksheetForm(formdata=request.args, meta={"csrf": False}).insist()
    family = FAMILIES[form.family.data] if form.family.data else None
    groups = [children] if form.together.data else [[child] for child in children]
    made = [(group, worksheet_for(filters.scope(group), family)) for group in groups]
    keys = [(group, worksheet) for group, worksheet in made if worksheet]
    return render_template(
        "reports/paper/sheets.html",
        layout="worksheets",
        filters=filters,
        sheets=[
            child_sheet("worksheet", child, filters, worksheet=one) for group, one in keys for child in group
        ],
        keys=keys,
        left_out=[child for group, worksheet in made if not worksheet for child in group],
    )


@pages.get("/certificates")
@audience(Audience.ADULT)
def certificates(class_id: int) -> str:
    filters, children = _asked(class_id)
    sheets = [
        child_sheet("certificate", child, filters, collected=sums_collected(filters.scope([child])))
        for child in children
    ]
    return render_template("reports/paper/sheets.html", layout="certificates", filters=filters, sheets=sheets)


@pages.get("/board")
@audience(Audience.ADULT)
def board(class_id: int) -> str:
    filters = read_filters(my_class(class_id))
    stage = BoardForm(formdata=request.args, meta={"csrf": False}).insist().stage.data
    chosen = board_for(int(stage)) if stage else None
    layouts = ["stage_board" if chosen else "board", *(["number_cards"] if chosen and chosen.cards else [])]
    with force_locale(known(filters.school_class.language)):
        sheets = [Markup(render_template(f"reports/paper/{one}.html", board=chosen)) for one in layouts]
    return render_template("reports/paper/sheets.html", layout="board", filters=filters, sheets=sheets)


def child_sheet(layout: str, child: Child, filters: Filters, **figures: Any) -> Markup:
    """One child's page. It is in their family's language."""
    template = f"reports/paper/{layout}.html"
    with force_locale(known(language_of(child))):
        return Markup(
            render_template(template, child=child, filters=filters, today=local_now().date(), **figures)
        )


def _asked(class_id: int) -> tuple[Filters, Sequence[Child]]:
    school_class = my_class(class_id)
    return read_filters(school_class), chosen_children(school_class)
