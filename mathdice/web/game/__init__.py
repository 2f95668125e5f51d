"""The game page."""

from mathdice.web.game import managing, playing, streaming

BLUEPRINTS = (playing.pages, streaming.pages, managing.pages)
