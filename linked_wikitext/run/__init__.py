"""Building a dataset: recipes, stages, shards, receipts and executors."""
