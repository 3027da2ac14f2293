"""Checking a text against a graph.

`mentions` adds the values and names that match no fact. `proposals` picks a few relations that
might join two mentions, by the graph's `usage` of each and by its `wording`. The judge reads those,
and `values` and `entities` say whether what it finds rules the graph's own value out.
"""
