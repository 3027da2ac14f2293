"""Titles, tokens and sentences."""
