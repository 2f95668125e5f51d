"""Adults, classes, children, and who a browser is."""
