"""Annotations against Wiki-Fair, GUM and GAP."""

from collections.abc import Iterable
from pathlib import Path

from fitting.scorers.counts import Scores
from fitting.scorers.mentions import score_linking, score_pronouns
from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.core.corpus import Record, to_record
from linked_wikitext.core.document import Document

FILES = {
    "wiki-fair": ("wiki-fair/documents.jsonl", "wiki-fair/gold.jsonl"),
    "gum": ("gum/dev.documents.jsonl", "gum/dev.gold.jsonl"),
    "gap": ("gap/dev.jsonl.gz", "gap/dev.jsonl.gz"),
}
"""The documents of each set, and its labels."""


def mentions_of(document: Document, annotator: DocumentAnnotator) -> Record:
    resolved, expansion = annotator.trace(document)
    return to_record(resolved, expansion.annotations)


def score(data: Path, name: str, records: Iterable[Record]) -> Scores:
    scorer = score_pronouns if name == "gap" else score_linking
    return scorer(data / FILES[name][1], records)
