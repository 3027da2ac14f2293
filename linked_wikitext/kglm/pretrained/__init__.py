"""KGLM on a frozen Hugging Face causal model, which is called the backbone.

A piece is a subword token of the backbone. Row t is the moment before piece t is written. A parent
is an entity that the text has named. At each row the model writes one piece, or begins to copy a
whole name of a parent's tail. Read in this order:

1. `prefix` derives, by rule, the parents and the possible copies at each row of a text.
2. `questions` adds the copies that answer what a row's sentence asks, along up to four edges.
3. `features` turns some rows into tensors, and `heads` scores them. Only the heads are trained.
4. `model` sums over where the copies lie, which gives each piece its probability.
5. `examples` and `training` fit the heads to stated facts, and `writing` continues a prompt.
"""
