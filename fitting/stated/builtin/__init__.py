"""Fitting the built-in judge."""
