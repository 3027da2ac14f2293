"""Annotations against Wiki-Fair, GUM and GAP, by the scoring scripts that come with the data."""

import json
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.core.corpus import Record, encode_record, to_record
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


def score(data: Path, name: str, records: Iterable[Record]) -> dict[str, float]:
    scorer = data.parent / "tools" / ("score_gap.py" if name == "gap" else "score_wiki_fair.py")
    with TemporaryDirectory() as scratch:
        (output := Path(scratch, "output.jsonl")).write_bytes(b"".join(map(encode_record, records)))
        printed = subprocess.check_output([sys.executable, scorer, data / FILES[name][1], output])
    figures: dict[str, float] = json.loads(printed)
    return figures
