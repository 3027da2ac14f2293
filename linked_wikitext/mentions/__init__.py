"""Entity linkers and coreference resolvers."""
