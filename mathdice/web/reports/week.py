"""This week, the class's first page: whom to teach what, who has played, and where everyone is."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import lazy_gettext
from wtforms.validators import Optional

from mathdice.learning.advice import ENOUGH_CHANCES, MOST_GROUPS
from mathdice.services.people.classes import children_of
from mathdice.services.reports.counting import counts_by_fact
from mathdice.services.reports.findings import most_missed_facts
from mathdice.services.reports.growth import growth_of, refresh_standings
from mathdice.services.reports.scope import Scope
from mathdice.services.reports.teaching_groups import teaching_groups
from mathdice.services.reports.week import ChildsWeek, last_played, set_weekly_goal, weeks_of
from mathdice.services.transaction import Transaction
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.current_class import current_class, switch_to_class
from mathdice.web.access.visitor import my_class
from mathdice.web.access.writing import writes
from mathdice.web.rendering.fields import PageForm, choice_field
from mathdice.web.reports.filters import USUAL_DAYS, DayField
from mathdice.web.reports.growth_chart import growth_chart
from mathdice.web.reports.local_days import end_of, local_now, monday_of, start_of, zone

pages = Blueprint("week", __name__)

_WEEK = timedelta(weeks=1)
_CHARTED_WEEKS, _MOST_MISSED = 6, 4


class WeekForm(PageForm):
    """Only links fill it in."""

    of = DayField(validators=[Optional()])


class GoalForm(PageForm):
    days = choice_field(lazy_gettext("Days a week"), {days: days for days in range(1, 8)})


@pages.get("/week")
@audience(Audience.ADULT)
def current() -> ResponseReturnValue:
    return redirect(url_for(".show", class_id=current_class().id))


@pages.get("/classes/<int:class_id>/week")
@audience(Audience.ADULT)
def show(class_id: int) -> str:
    school_class, today = switch_to_class(class_id), local_now().date()
    monday = monday_of(
        min(WeekForm(formdata=request.args, meta={"csrf": False}).insist().of.data or today, today)
    )
    last, is_past = min(monday + timedelta(6), today), monday < monday_of(today)
    refresh_standings(class_id)
    children = {child.id: child for child in children_of(class_id)}
    weeks = weeks_of(list(children.values()), start_of(monday), end_of(last), zone())
    played, growths = last_played(children, end_of(last)), growth_of(children, None, end_of(last))
    return render_template(
        "reports/week.html",
        school_class=school_class,
        children=children,
        weeks=weeks,
        monday=monday,
        last=last,
        earlier=monday - _WEEK,
        later=monday + _WEEK if is_past else None,
        ever_played=bool(played),
        growths=growths,
        chart=growth_chart(growths, monday - (_CHARTED_WEEKS - 1) * _WEEK, last),
        goal=GoalForm(days=str(school_class.weekly_goal)) if current_app.config["PUBLIC_URL"] else None,
        **(_advice(class_id, weeks, played.astimezone(zone()).date()) if played and not is_past else {}),
    )


@pages.post("/classes/<int:class_id>/weekly-goal")
@audience(Audience.ADULT)
@writes
def change_goal(tx: Transaction, class_id: int) -> ResponseReturnValue:
    set_weekly_goal(tx, my_class(class_id), int(GoalForm().insist().days.data))
    return to_week(class_id)


def to_week(class_id: int) -> ResponseReturnValue:
    return redirect(url_for("week.show", class_id=class_id), 303)


def _advice(class_id: int, weeks: Sequence[ChildsWeek], played: date) -> dict[str, Any]:
    """From the days that Missed sums opens on, unless a long holiday has left those empty."""
    today, span = local_now().date(), timedelta(int(USUAL_DAYS) - 1)
    last = today if played >= today - span else played
    first = last - span
    scope = Scope(tuple(one.child.id for one in weeks), start_of(first), end_of(last))
    counts, stages = counts_by_fact(scope), {one.child.id: one.stage for one in weeks if one.stage}
    groups, advice = teaching_groups(class_id, scope, counts, stages)
    return {
        "groups": groups,
        "advice": advice,
        "evidence": {"first": first, "last": last},
        "most_missed": most_missed_facts(counts)[:_MOST_MISSED],
        "room": len([group for group in groups if group.kept_id]) < MOST_GROUPS,
        "enough": ENOUGH_CHANCES,
    }
