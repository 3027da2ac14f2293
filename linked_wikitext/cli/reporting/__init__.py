"""The commands that read a corpus."""
