"""Many children playing at once on the real server; docs/speed.md gives the method."""
