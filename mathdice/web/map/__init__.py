"""A child's own pages: their map, their camp, and choosing whom to race."""

from mathdice.web.map import camp, home, racing

BLUEPRINTS = (home.pages, camp.pages, racing.pages)
