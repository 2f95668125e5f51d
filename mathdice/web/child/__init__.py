"""The pages of a children's device, other than the game."""

from mathdice.web.child import codes, home

BLUEPRINTS = (codes.pages, home.pages)
