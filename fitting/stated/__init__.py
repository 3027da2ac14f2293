"""Fitting and scoring the judges of stated facts."""
