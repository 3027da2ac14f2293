"""A corpus as one interactive HTML file that needs no network."""

from linked_wikitext.reports.viewer.page import render_viewer

__all__ = ["render_viewer"]
