"""Looking after the records: backups, and forgetting old games."""

from contextlib import ExitStack
from functools import partial
from os import SEEK_END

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

from mathdice.services.transaction import Transaction
from mathdice.services.upkeep import backups, forgetting
from mathdice.services.upkeep.chores import Chores
from mathdice.web.audience import Audience, audience
from mathdice.web.fields import PageForm, choice_field, choices
from mathdice.web.responses import as_download
from mathdice.web.writing import writes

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


@pages.get("/records")
@audience(Audience.OWNER)
def show() -> ResponseReturnValue:
    form, folder = KeepingForm(), backups.where_backups_are()
    return render_template("people/records.html", form=form, folder=folder, latest=backups.last_backed_up())


@pages.post("/records")
@audience(Audience.OWNER)
@writes
def keep(tx: Transaction) -> ResponseReturnValue:
    forgetting.keep_for(tx, int(KeepingForm().insist().months.data))
    doomed = len(forgetting.old_games())
    flash(
        gettext("Saved. Games to be erased from the next day of use: %(count)d.", count=doomed)
        if doomed
        else gettext("Saved.")
    )
    return redirect(url_for(".show"), 303)


@pages.post("/records/backup")
@audience(Audience.OWNER)
def download_backup() -> Response:
    if backups.where_backups_are() is None:
        abort(redirect(url_for(".show"), 303))  # which says to use pg_dump
    with ExitStack() as stack:
        file = stack.enter_context(backups.passing_copy())
        response = Response(iter(partial(file.read, 256 * 1024), b""), mimetype="application/vnd.sqlite3")
        response.content_length = file.seek(0, SEEK_END)
        file.seek(0)
        response.call_on_close(stack.pop_all().close)
    return as_download(response, f"mathdice-backup-{backups.today()}.sqlite3")
