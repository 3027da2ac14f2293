"""The knowledge graph language model, its baselines, and their training and evaluation."""
