"""The built-in entity linker.

`builtin` cuts a text into runs of capitalised words, and `spans` lists the names that a run may
hold. `meanings` lists a name's options, from the text's own names (`own_names`) and from the graph
(`index`). An option's features are short phrases, which are the keys of the fitted weights, so
rewording one needs a new fit. The `Chooser` turns the summed weights into probabilities.

On a user's own graph, `dictionary` runs first and finds the graph's names in any letter case.
A piece is one capitalised stretch of a run, such as `Bank` in `Bank of England`.
Throughout, `taken` has a nonzero byte for each token that a mention already holds.
"""
