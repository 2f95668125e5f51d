"""Adults, classes and class lists."""

from flask import Blueprint

BLUEPRINTS: tuple[Blueprint, ...] = ()
