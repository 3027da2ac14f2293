"""Conversions of a corpus for other tools."""
