"""TransE vectors for the entities and relations of a graph."""
