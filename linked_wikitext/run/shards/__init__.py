"""How work is cut up, where it runs, and what it leaves on disk."""
