"""Fits the built-in linker and resolver: `python -m fitting.mentions`."""
