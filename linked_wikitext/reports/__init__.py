"""Ways to look at a corpus and to take it elsewhere."""
