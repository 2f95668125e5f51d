"""Adding children from a typed, pasted or uploaded list, by way of a preview."""

from collections.abc import Sequence

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext, ngettext
from werkzeug.exceptions import RequestEntityTooLarge

from mathdice.files.roster import MAX_BYTES, Cause, RosterError, read_pasted, read_roster
from mathdice.rules.names import clean_name
from mathdice.services.classroom.children import import_children
from mathdice.services.people.classes import children_by_key
from mathdice.services.transaction import Transaction
from mathdice.storage.people import SchoolClass
from mathdice.web.audience import Audience, audience
from mathdice.web.people.classes import ListForm, class_page, to_class
from mathdice.web.people.preview import Choice, Row, check_rows, choices_in, sent_choices, sent_rows
from mathdice.web.people.refusals import REFUSALS
from mathdice.web.visitor import my_class
from mathdice.web.writing import writes

pages = Blueprint("class_lists", __name__, url_prefix="/classes/<int:class_id>/list")

_LIST_BYTES = MAX_BYTES + 64 * 1024  # with room for the form around it


@pages.route("", methods=["GET", "POST"])
@audience(Audience.ADULT, upload_bytes=_LIST_BYTES)
def preview(class_id: int) -> ResponseReturnValue:
    school_class, form = _real_class(class_id), ListForm()
    if not form.accepted():
        return to_class(class_id)
    upload = request.files.get("file")
    try:
        roster = read_pasted(form.names.data or "") if upload is None else read_roster(upload.read())
    except RosterError as error:
        (form.names if upload is None else form.file).errors = [str(REFUSALS[error.cause])]
        return class_page(school_class, form), form.status
    columns = choices_in(roster, [child.name for child in children_by_key(class_id).values()])
    return _column_page(school_class, columns, 0 if roster.sure else None, roster.left_out)


@pages.post("/column")
@audience(Audience.ADULT, upload_bytes=_LIST_BYTES)
def pick_column(class_id: int) -> str:
    school_class, columns = _real_class(class_id), sent_choices()
    picked = request.form.get("pick", -1, type=int)
    return _column_page(school_class, columns, picked) if 0 <= picked < len(columns) else abort(400)


@pages.post("/add")
@audience(Audience.ADULT, upload_bytes=_LIST_BYTES)
@writes
def add(tx: Transaction, class_id: int) -> ResponseReturnValue:
    school_class, rows = _real_class(class_id), sent_rows(children_by_key(class_id))
    if not check_rows(rows):
        return _page(school_class, rows), 422
    added = import_children(tx, class_id, [clean_name(row.name) for row in rows if row.ticked])
    flash(
        ngettext("%(num)d child was added.", "%(num)d children were added.", added)
        if added
        else gettext("There was nobody new to add.")
    )
    return to_class(class_id)


@pages.errorhandler(RequestEntityTooLarge)
def too_big(_error: RequestEntityTooLarge) -> ResponseReturnValue:
    # This comes before the gate and `my_class`, so the page shows nothing of the class.
    return render_template("people/list_too_big.html", refusal=REFUSALS[Cause.TOO_BIG]), 413


def _real_class(class_id: int) -> SchoolClass:
    school_class = my_class(class_id)
    return abort(404) if school_class.made_up else school_class


def _column_page(
    school_class: SchoolClass, columns: list[Choice], picked: int | None, left_out: int = 0
) -> str:
    there = children_by_key(school_class.id)
    rows = [] if picked is None else [Row.offer(name, there) for name in columns[picked].names]
    return _page(school_class, rows, columns=columns, picked=picked, left_out=left_out)


def _page(
    school_class: SchoolClass,
    rows: list[Row],
    *,
    columns: Sequence[Choice] = (),
    picked: int | None = None,
    left_out: int = 0,
) -> str:
    return render_template(
        "people/preview.html",
        school_class=school_class,
        rows=rows,
        columns=columns,
        picked=picked,
        left_out=left_out,
    )
