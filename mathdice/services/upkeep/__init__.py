"""Looking after the installation and its data."""
