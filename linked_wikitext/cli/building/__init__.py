"""The commands that build a knowledge base or a dataset."""
