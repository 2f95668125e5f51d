"""Adults, classes and class lists."""

from flask import Blueprint

from mathdice.web.people import (
    child_export,
    children,
    class_language,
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

BLUEPRINTS: tuple[Blueprint, ...] = tuple(
    area.pages
    for area in (
        *(settings, password, pin, colleagues),
        *(classes, class_settings, class_language, class_lists),
        *(children, sittings, support, child_export),
    )
)
