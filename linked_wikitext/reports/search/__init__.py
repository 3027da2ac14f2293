"""Finding sentences in a corpus."""
