"""The game page."""

from mathdice.web.game import managing, playing, streaming, tutorial, whiteboard

BLUEPRINTS = (playing.pages, streaming.pages, managing.pages, tutorial.pages, whiteboard.pages)
