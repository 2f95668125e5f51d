"""Measurements; the docs give their figures and methods."""
