"""People's judgments of whether a text states a fact, as the annotator sees those texts."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from fitting.stores import store_of
from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.core.corpus import Record
from linked_wikitext.core.graph import Graph
from linked_wikitext.core.settings import Settings
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.sources import iter_raw_pages
from linked_wikitext.stated.candidates import CandidateFact, find_candidates

FOLDS = 3


@dataclass(frozen=True)
class Judgment:
    record: Record
    graph: Graph
    candidates: list[CandidateFact]
    """Each pair of mentions that might state the fact. It is called stated if any one is."""
    stated: bool
    source: str


def read_judgments(data: Path, part: str, scratch: Path) -> list[Judgment]:
    """`part` is `dev` or `extra`."""
    store = store_of([data / "stated" / f"{part}.graph.json.gz"], scratch / f"{part}-kb")
    annotator, judgments = DocumentAnnotator(store, Settings(judge="none")), []
    for raw in iter_raw_pages(data / "stated" / f"{part}.jsonl.gz"):
        given, record = json.loads(raw.content), annotator.annotate(read_document(raw))
        [fact] = given["facts"]
        triple = fact["subject"], fact["relation"], fact["object"]
        candidates = [
            each
            for each in find_candidates(record, annotator.graph)
            if (each.subject.id, each.relation, each.object.id) == triple
        ]
        judgments.append(
            Judgment(record, annotator.graph, candidates, fact["stated"], given["source"])
        )
    return judgments


def folds_of(judgments: Sequence[Judgment]) -> list[int]:
    """Texts that share a sentence, directly or through others, fall in one fold."""
    parents: dict[str, str] = {}

    def root(sentence: str) -> str:
        while (parent := parents.setdefault(sentence, sentence)) != sentence:
            sentence = parent
        return sentence

    texts = [" ".join(each.record.tokens[1:-1]).split(" @@END@@ ") for each in judgments]
    for first, *others in texts:
        for other in others:
            parents[root(other)] = root(first)
    return [crc32(root(sentences[0]).encode()) % FOLDS for sentences in texts]
