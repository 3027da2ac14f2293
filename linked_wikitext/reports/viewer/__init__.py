"""A corpus as one interactive HTML file that needs no network."""
