"""The built-in judge: a small fitted network that runs on numpy."""
