"""Looking after the records: backups, and forgetting old games."""

from contextlib import ExitStack
from functools import partial

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    flash,
    g,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from flask_babel import gettext, lazy_gettext, ngettext

from mathdice.services.upkeep import backups, forgetting
from mathdice.services.upkeep.chores import Chores
from mathdice.web.audience import Audience, audience
from mathdice.web.fields import PageForm, choice_field, choices
from mathdice.web.responses import as_download

pages = Blueprint("records", __name__)


class KeepingForm(PageForm):
    months = choice_field(lazy_gettext("Keep games and results for"))

    def __init__(self) -> None:
        super().__init__(months=str(forgetting.months_kept()))
        spans = {months: ngettext("%(num)d month", "%(num)d months", months) for months in forgetting.MONTHS}
        self.months.choices = choices({0: gettext("No limit"), **spans})


@pages.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["chores"] = Chores(state.app)  # type: ignore[arg-type]


@pages.after_app_request
def _note_use(response: Response) -> Response:
    if g.get("visitor"):  # strangers and health checks must not push out the backups over a holiday
        current_app.extensions["chores"].start_if_due()
        if request.method == "POST":
            current_app.extensions["chores"].note_change()
    return response


@pages.route("/records", methods=["GET", "POST"])
@audience(Audience.OWNER)
def show() -> ResponseReturnValue:
    form = KeepingForm()
    if form.accepted():
        forgetting.keep_for(int(form.months.data))
        doomed = len(forgetting.old_games())
        flash(
            gettext("Saved. Games to be erased from the next day of use: %(count)d.", count=doomed)
            if doomed
            else gettext("Saved.")
        )
        return redirect(url_for(".show"), 303)
    page = render_template(
        "people/records.html", form=form, folder=backups.where_backups_are(), latest=backups.last_backed_up()
    )
    return page, form.status


@pages.post("/records/backup")
@audience(Audience.OWNER)
def download_backup() -> Response:
    if backups.where_backups_are() is None:
        abort(redirect(url_for(".show"), 303))  # which says to use pg_dump
    with ExitStack() as stack:
        copy = stack.enter_context(backups.passing_copy())
        file = stack.enter_context(copy.open("rb"))
        response = Response(iter(partial(file.read, 256 * 1024), b""), mimetype="application/vnd.sqlite3")
        response.content_length = copy.stat().st_size
        response.call_on_close(stack.pop_all().close)
    return as_download(response, f"mathdice-backup-{backups.today()}.sqlite3")
