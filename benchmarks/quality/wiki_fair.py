"""Precision and recall against Wiki-Fair's labels, by the benchmark's scoring script."""

import json
import subprocess
import sys
from pathlib import Path

from benchmarks.measure import SHARED_DATA
from linked_wikitext.annotator import Annotator
from linked_wikitext.core.corpus import encode_record
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.sources import iter_raw_pages

_FOLDER = SHARED_DATA / "wiki-fair"
_SCORER = SHARED_DATA.parent / "tools" / "score_wiki_fair.py"


def scores(annotator: Annotator, scratch: Path, held_out_only: bool = False) -> dict[str, float]:
    """Every third article, from the third, was held out while the rules were set."""
    output, gold = scratch / "wiki-fair.jsonl", scratch / "wiki-fair-gold.jsonl"
    documents = map(read_document, iter_raw_pages(_FOLDER / "documents.jsonl"))
    records = map(annotator.annotate, documents)
    output.write_bytes(b"".join(map(encode_record, records)))
    labels = (_FOLDER / "gold.jsonl").read_bytes().splitlines(keepends=True)
    gold.write_bytes(b"".join(labels[2::3] if held_out_only else labels))
    command = [sys.executable, str(_SCORER), str(gold), str(output)]
    figures: dict[str, float] = json.loads(subprocess.check_output(command))
    return figures
