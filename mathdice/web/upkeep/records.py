"""Looking after the records: backups, and forgetting old games."""

from contextlib import ExitStack
from functools import partial
from os import SEEK_END

from flask import (
    Blueprint,
    Response,
    abort,
    flash,
    redirect,
    render_template,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_babel import gettext, lazy_gettext, ngettext

from mathdice.services.transaction import Transaction
from mathdice.services.upkeep import backups, forgetting
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.writing import writes
from mathdice.web.rendering.fields import PageForm, choice_field, choices
from mathdice.web.serving.responses import as_download

pages = Blueprint("records", __name__)


class KeepingForm(PageForm):
    months = choice_field(lazy_gettext("Keep games and results for"))

    def __init__(self) -> None:
        super().__init__(months=str(forgetting.months_kept()))
        spans = {months: ngettext("%(num)d month", "%(num)d months", months) for months in forgetting.MONTHS}
        self.months.choices = choices({0: gettext("No limit"), **spans})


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
