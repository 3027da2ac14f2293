"""Perplexity and fact completion."""
