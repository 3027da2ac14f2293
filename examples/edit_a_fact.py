"""Train KGLM on the sample, and see it follow an edited graph.

Run `make dataset` first, and install the `backbone` extra. A run that is finished is not trained
again.
"""

import linked_wikitext as lw

PROMPT = "Ada Lovelace was born in"

model = lw.train("output/dataset", "output/run", backbone="HuggingFaceTB/SmolLM2-135M")

for edits in ([], ["Q7259 P19 Kyoto"]):
    completion = model.complete(PROMPT, edits=edits)
    print(completion.text)
    for mention in completion.mentions:
        print(f"  copied from: {mention.fact}")
