"""From a corpus and its graph to the arrays that a model reads."""
