"""Fitting the model that ships: its prompt reader, and its heads on SmolLM2-135M."""
