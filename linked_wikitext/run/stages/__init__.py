"""What each stage does, and what its work depends on."""
