"""Plumbing that knows nothing of text or graphs."""
