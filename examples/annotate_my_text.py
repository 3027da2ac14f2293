"""Print the facts that a text states, each with the words that name its two ends."""

import linked_wikitext as lw

TEXT = "Barack Obama was born on 4 August 1961. He studied at Columbia University."

kb = lw.sample_kb()  # For your own store: lw.open_kb("kb")
record = lw.annotate_text(TEXT, kb)

for fact in record.facts:
    subject, relation, value = (
        lw.label_of(kb, each) for each in (fact.subject, fact.relation, fact.object)
    )
    print(f"{subject} | {relation} | {value} (score {fact.score:.2f})")
    print(f"  from {record.text_of(fact.subject_span)!r} and {record.text_of(fact.object_span)!r}")
