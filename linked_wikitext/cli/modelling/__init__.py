"""The commands that train and use a model."""
