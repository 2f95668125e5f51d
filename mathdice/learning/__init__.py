"""What the records mean for teaching and practice. Pure: no database and no web."""
