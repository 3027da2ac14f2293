"""The LMDB store behind a knowledge base: reading it, writing it and slicing it."""
