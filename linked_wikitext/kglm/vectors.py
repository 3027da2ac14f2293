"""The place where release 1.0 documented this name."""

from linked_wikitext.transe.vectors import Vectors

__all__ = ["Vectors"]
