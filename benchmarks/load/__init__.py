"""Many children playing at once on the real server; docs/checks.md gives the method."""
