"""The neural judge: an entailment model with a fitted head."""
