"""Continuing a prompt, with a graph that may be edited."""
