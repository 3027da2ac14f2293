"""The differences between two corpora."""
