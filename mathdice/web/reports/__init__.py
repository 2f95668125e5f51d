"""What the records say, on screen, on paper and in files."""

from mathdice.web.reports import missed_sums

BLUEPRINTS = (missed_sums.pages,)
