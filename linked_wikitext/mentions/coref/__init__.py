"""The built-in coreference resolver."""
