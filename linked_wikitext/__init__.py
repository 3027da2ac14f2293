"""Wikipedia text tied to Wikidata."""
