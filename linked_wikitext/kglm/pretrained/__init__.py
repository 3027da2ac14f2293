"""KGLM on a frozen Hugging Face causal model, in that model's own subword pieces."""
