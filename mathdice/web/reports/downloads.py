"""A class's results as CSV and as a workbook."""

from codecs import BOM_UTF8
from io import BytesIO
from itertools import chain

from flask import Blueprint, Response, stream_with_context

from mathdice.files.spreadsheets import write_csv, write_workbook
from mathdice.services.reports.export import chance_rows, child_rows
from mathdice.services.reports.scope import Scope
from mathdice.web.audience import Audience, audience
from mathdice.web.reports.filters import chosen_children, read_filters
from mathdice.web.reports.local_days import local_now, zone
from mathdice.web.responses import as_download
from mathdice.web.visitor import my_class

pages = Blueprint("downloads", __name__, url_prefix="/reports/<int:class_id>")

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@pages.get("/chances.csv")
@audience(Audience.ADULT)
def csv(class_id: int) -> Response:
    # Without the mark, Excel reads accents in the system's code page.
    pieces = chain([BOM_UTF8], write_csv(chance_rows(_scope(class_id), zone())))
    return _attach(Response(stream_with_context(piece for piece in pieces), mimetype="text/csv"), "csv")


@pages.get("/chances.xlsx")
@audience(Audience.ADULT)
def workbook(class_id: int) -> Response:
    scope, file = _scope(class_id), BytesIO()
    write_workbook(file, {"Children": child_rows(scope), "Chances": chance_rows(scope, zone())})
    return _attach(Response(file.getvalue(), mimetype=_XLSX), "xlsx")


def _scope(class_id: int) -> Scope:
    school_class = my_class(class_id)
    return read_filters(school_class).scope(chosen_children(school_class))


def _attach(response: Response, ending: str) -> Response:
    return as_download(response, f"mathdice-{local_now().date()}.{ending}")
