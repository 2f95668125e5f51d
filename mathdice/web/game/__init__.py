"""The game page."""

from mathdice.web.game import managing, playing, streaming, tutorial

BLUEPRINTS = (playing.pages, streaming.pages, managing.pages, tutorial.pages)
