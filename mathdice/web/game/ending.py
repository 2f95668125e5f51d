"""The end of a game, as one device shows it."""

from typing import NamedTuple

from flask_babel import force_locale
from markupsafe import Markup

from mathdice.services.play.players import Player
from mathdice.services.reports.counting import reports_by_child
from mathdice.services.reports.scope import Scope
from mathdice.services.reports.timeline import count_new_sums
from mathdice.web.art.names import find_name
from mathdice.web.game.screen import Screen
from mathdice.web.rendering.languages import known
from mathdice.web.rendering.parts import draw


class Party(NamedTuple):
    players: tuple[Player, ...]
    won: bool
    found: str | None = None
    new_mountain: int | None = None


def party_of(screen: Screen) -> Party | None:
    """Only where a winner is playing. Everybody else sees how far they came."""
    table = screen.table
    here = [seat for seat in screen.game.winners if seat in screen.device.seats]
    if not (table.over and here):
        return None
    party = Party(tuple(table.players[seat] for seat in here), won=not table.dice_source.climbing)
    summit = table.summit
    return party._replace(found=summit.found, new_mountain=summit.new_mountain) if summit else party


def summary(screen: Screen) -> bytes:
    table, party, home = screen.table, party_of(screen), screen.map_of
    if party and table.summit:
        with force_locale(screen.language):
            thing = table.summit.found and find_name(table.summit.found)
        ending = {"summit": table.summit, "thing": thing, "last": screen.last_answer}
        where = {"home": home, "station": screen.device.station, "in_lesson": table.in_open_lesson}
        child_id = party.players[0].child_id
        stickers = child_id and count_new_sums(child_id, table.id)
        return draw(
            "game/summit.html", screen.language, game_id=table.id, stickers=stickers, **where, **ending
        )
    return draw(
        "game/summary.html",
        screen.language,
        game_id=table.id,
        home=home,
        players=table.players,
        winners=screen.game.winners,
        recap=screen.recap,
        climbing=table.dice_source.climbing,
        others_wait=screen.device.station and not table.in_open_lesson,
        won=party is not None,
        racing=table.dice_source.on_ladder,
        martinetti=screen.martinetti,
        cards=Markup(b"".join(cards := _cards(screen)).decode()),
        many=len(cards) > 4,
    )


def _cards(screen: Screen) -> list[bytes]:
    """Something true that each child did well. A child's own device shows only theirs."""
    table = screen.table
    here = {id_: player for id_, player in screen.praised.items() if player.seat in screen.device.seats}
    praised = here or screen.praised
    reports = reports_by_child(Scope(tuple(praised), game_id=table.id))
    return [
        draw(
            "game/card.html",
            known(player.support.language),
            player=player,
            progress=len(table.players) > 1 and table.progress,  # counts side by side would make a race of it
            found=reports[child_id].total.right_sums,
            stickers=count_new_sums(child_id, table.id),
            passes=reports[child_id].right_passes,
            stayed=bool(screen.game.winners) and player.seat in screen.game.playing,
        )
        for child_id, player in praised.items()
    ]
