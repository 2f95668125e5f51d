"""The pages of a children's device, other than the game."""

from mathdice.web.child import codes, home, names, station

BLUEPRINTS = (codes.pages, home.pages, names.pages, station.pages)
