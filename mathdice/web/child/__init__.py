"""The pages of a children's device, other than the game."""

from mathdice.web.child import by_name, codes, home, names, station

BLUEPRINTS = (by_name.pages, codes.pages, home.pages, names.pages, station.pages)
