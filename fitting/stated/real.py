"""Real articles with dozens of mentions, and model-labelled judgments of some of their edges."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from fitting.stated.labelled import Judgment
from fitting.stores import corpus_store
from linked_wikitext.cli import main as linked_wt2
from linked_wikitext.core.corpus import Record
from linked_wikitext.core.graph import Graph
from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.stated.candidates import CandidateFact, find_candidates
from linked_wikitext.store.reader import Store

CORPORA = ("pages", "leads")
LABELS = Path(__file__).with_name("model_labels.tsv")
"""Judgments of the train splits alone, so that valid and test are left for scoring."""

Claim = tuple[int, str, str, str]
"""The character at which a sentence starts, and an edge: subject, relation and object."""


@dataclass(frozen=True)
class Corpus:
    name: str
    dataset: Dataset
    store: Store
    graph: Graph


def build_corpus(data: Path, name: str, scratch: Path) -> Corpus:
    """The 720 pages or the leads, annotated with no judge."""
    pages, splits = data / "wikipedia" / "pages.tar.xz", data / "wikipedia" / "splits"
    if name == "leads":
        pages, splits = data / "leads" / "texts", data / "leads" / "splits"
    store = corpus_store(data, name, scratch)
    places = ["--pages", pages, "--splits", splits, "--kb", store.path, "--out", scratch / name]
    linked_wt2(["dataset", *map(str, places), "--judge", "none", "-q"], standalone_mode=False)
    dataset = Dataset.open(scratch / name)
    return Corpus(name, dataset, store, Graph(store, dataset.settings.max_incoming))


def claims_of(record: Record, graph: Graph) -> dict[Claim, list[CandidateFact]]:
    assert record.offsets is not None
    starts = [record.offsets[before + 1][0] for before in [0, *record.sentence_ends()[:-1]]]
    claims = defaultdict(list)
    for each in find_candidates(record, graph):
        claims[starts[each.sentence], each.subject.id, each.relation, each.object.id].append(each)
    return claims


def read_model_labels(
    corpus: Corpus, path: Path = LABELS, split: str = "train"
) -> Iterator[Judgment]:
    """A label whose edge the annotator no longer proposes is passed over."""
    labels: dict[str, dict[Claim, bool]] = defaultdict(dict)
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, dialect="excel-tab"):
            if row["corpus"] == corpus.name:
                claim = int(row["sentence"]), row["subject"], row["relation"], row["object"]
                labels[row["title"]][claim] = row["stated"] == "yes"
    for record in corpus.dataset.records(split):
        claims = claims_of(record, corpus.graph) if record.title in labels else {}
        for claim, stated in labels.get(record.title, {}).items():
            if claim in claims:
                yield Judgment(record, corpus.graph, claims[claim], stated, corpus.name)
