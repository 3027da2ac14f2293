"""One resumable pass over JSON dumps, from compressed blocks to sorted records."""
