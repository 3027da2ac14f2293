"""The local graph of a document: which mentions stand, and the facts that explain them."""
