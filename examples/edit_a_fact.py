"""See the model that ships follow an edited graph.

Run `make dataset` first, and install the `backbone` extra. If output/run holds a run of your own,
that one answers.
"""

import linked_wikitext as lw

PROMPT = "Ada Lovelace was born in"

model = lw.load_model(kb="output/dataset/kb")

for edits in ([], ["Ada Lovelace place of birth Kyoto"]):
    completion = model.complete(PROMPT, edits=edits)
    print(completion.text)
    for mention in completion.mentions:
        print(f"  copied from: {mention.fact}")
