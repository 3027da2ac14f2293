"""Model-labelled decisions on the train splits, where people's labels have few of their kind."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path

from fitting.mentions.labelled import Labelled, Verdict, characters, verdict_for
from linked_wikitext.core.document import Document, Span
from linked_wikitext.mentions.choice import Decision

LABELS = Path(__file__).with_name("model_labels.tsv")
"""A row has the item that the characters from `start` to `end` mean, or none of those on offer."""


def model_labelled(corpus: str, documents: Iterable[Document]) -> Iterator[Labelled]:
    labels: dict[str, dict[Span, str]] = defaultdict(dict)
    with LABELS.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, dialect="excel-tab"):
            if row["corpus"] == corpus:
                labels[row["title"]][int(row["start"]), int(row["end"])] = row["item"]
    for document in documents:
        if document.title in labels:
            judge = partial(_judge, document, labels[document.title])
            yield Labelled("model labels", document, judge)


def _judge(document: Document, labels: Mapping[Span, str], decision: Decision) -> Verdict:
    item = labels.get(characters(document, decision.span))
    return None if item is None else verdict_for(decision, {item})
