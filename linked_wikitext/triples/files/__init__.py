"""The readers of a graph's files. Each gives triples, whatever its syntax."""
