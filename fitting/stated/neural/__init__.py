"""Fitting the neural judge's head."""
