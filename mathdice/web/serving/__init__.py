"""Headers, error pages, static files, and standing behind a proxy."""
