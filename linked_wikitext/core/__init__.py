"""The types that every layer shares: documents, facts, graphs, records and settings."""
