"""KGLM, its baselines and their parts."""
