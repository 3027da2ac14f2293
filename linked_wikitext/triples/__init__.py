"""A user's own graph, from tables of triples or from RDF, to a store."""
