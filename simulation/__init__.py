"""Simulated children and classes, and an audit of a database: what the tests and the benchmarks share."""
