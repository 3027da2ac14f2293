"""The EntityNLM baseline: the heads, and the searches over their annotations."""
