"""What the records say, on screen, on paper and in files."""

from mathdice.web.reports import (
    downloads,
    groups,
    growth,
    missed_sums,
    nav,
    one_child,
    paper,
    throws,
    week,
    writing,
)

BLUEPRINTS = tuple(
    area.pages
    for area in (week, groups, growth, missed_sums, throws, one_child, paper, downloads, writing, nav)
)
