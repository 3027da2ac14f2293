"""The place where release 1.0 documented these names."""

from linked_wikitext.transe.embed import dataset_source, dataset_vectors

__all__ = ["dataset_source", "dataset_vectors"]
