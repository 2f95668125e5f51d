"""Telling open pages, and other processes, what has changed."""
