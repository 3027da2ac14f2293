"""Wikidata dumps, and the LMDB store that is built from them."""
