"""What a seat is called when no child's name goes with it."""

from flask_babel import gettext

from mathdice.learning.levels import Level
from mathdice.services.play.players import Player
from mathdice.storage.games import SeatKind


def computers_name(level: Level | None) -> str:
    names = {
        Level.STARTING: gettext("Robot"),
        Level.GROWING: gettext("Alien"),
        Level.CONFIDENT: gettext("Rocket"),
    }
    return str(names[level or Level.GROWING])


def seat_name(player: Player) -> str:
    if player.kind is SeatKind.COMPUTER:
        return computers_name(player.level)
    return str(gettext("Grown-up") if player.kind is SeatKind.ADULT else gettext("Somebody"))
