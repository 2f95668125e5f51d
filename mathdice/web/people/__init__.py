"""Adults, classes and class lists."""

from mathdice.web.people import (
    children,
    class_lists,
    class_settings,
    classes,
    colleagues,
    password,
    pin,
    settings,
    sittings,
    support,
)

_AREAS = (
    settings,
    password,
    pin,
    colleagues,
    classes,
    class_settings,
    class_lists,
    children,
    sittings,
    support,
)
BLUEPRINTS = tuple(area.pages for area in _AREAS)
