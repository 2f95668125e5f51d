"""Lessons: joining, seating and watching a class."""
