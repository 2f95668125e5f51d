"""What the records say, on screen, on paper and in files."""

from mathdice.web.reports import downloads, missed_sums, one_child, paper, throws, writing

BLUEPRINTS = tuple(area.pages for area in (missed_sums, throws, one_child, paper, downloads, writing))
