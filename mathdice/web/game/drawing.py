"""Drawing a game for one device."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import force_locale

from mathdice.rules.game import Phase
from mathdice.services.reports.counting import reports_by_child
from mathdice.services.reports.scope import Scope
from mathdice.web.game.screen import Screen
from mathdice.web.languages import known


def draw(screen: Screen, template: str = "game/main.html") -> str:
    table = screen.table
    children = tuple(player.child_id for player in table.players if player.child_id)
    reports = reports_by_child(Scope(children, game_id=table.id)) if table.game.phase is Phase.OVER else {}
    with force_locale(known(screen.viewer.support.language)):
        return render_template(template, screen=screen, reports=reports)


def answer(screen: Screen) -> ResponseReturnValue:
    """The game as it now is: at once for the page's script, and by a redirect for a plain form."""
    if "X-Fragment" in request.headers:
        return draw(screen)
    # Tied to the prompt, or Back would show the next claimant this one's sum.
    at = screen.prompt if screen.typed or screen.note else None
    return redirect(
        url_for("game.show", game_id=screen.table.id, typed=screen.typed or None, note=screen.note, at=at),
        303,
    )
