"""Wikidata's entities and dumps, and Wikipedia's redirects, on their way into a store."""
