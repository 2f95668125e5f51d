"""Adults, classes and class lists."""

from flask import Blueprint

from mathdice.web.people import (
    children,
    class_lists,
    class_settings,
    classes,
    colleagues,
    password,
    pin,
    settings,
)

BLUEPRINTS: tuple[Blueprint, ...] = tuple(
    area.pages
    for area in (settings, password, pin, colleagues, classes, class_settings, class_lists, children)
)
