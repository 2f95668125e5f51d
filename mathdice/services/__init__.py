"""One use case per function, one transaction each. Nothing else commits."""
