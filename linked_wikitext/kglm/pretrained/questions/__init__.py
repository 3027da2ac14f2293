"""How the model answers a text that asks for a fact.

A question is any such text: "Where was Ada born?", or the unfinished "Ada was born in". `finding`
proposes one by rule, `encoder` reads which relations it asks for, `paths` follows those through
the graph, with `places` for what is left unsaid, and `head` gives the probability of copying
the answer.
"""
