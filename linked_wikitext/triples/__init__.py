"""A user's own graph, from tables, RDF or ontologies, to a store."""
