"""JSONL with a row for each stated fact, which needs neither the records nor the graph."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from linked_wikitext.core.corpus import Record
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.dataset.tally import NO_LICENCE
from linked_wikitext.reports.card.front_matter import front_matter
from linked_wikitext.reports.labelled_facts import labelled
from linked_wikitext.reports.schema import TRIPLE_COLUMNS
from linked_wikitext.reports.sentences import sentences_of

_DESCRIPTION = """\
# Facts and the sentences that state them

An export of a linked-wt2 corpus, with a row for each fact of the graph that a sentence states. A
model chose them, and some are wrong: `score` is its probability that the sentence states the fact.

`subject_span` and `object_span` are half-open ranges of characters in `sentence`. Where a sentence
leaves the document's topic unsaid ("Born in Ulm, ..."), `implied` names that end, its span is
null, and its text is that of its last mention.

Each row's `license` gives the terms of its text, and its `url` leads to the article and the history
that credits its editors. Ids are Wikidata's (CC0).
"""


def write_triples(
    splits: Mapping[str, Iterable[Record]], kb: KnowledgeBase | None, folder: Path, notice: str
) -> list[str]:
    """Returns the splits that state a fact. The others get no file, which `datasets` refuses."""
    files: dict[str, list[str]] = {}
    licences: set[str] = set()
    for split, records in splits.items():
        path = folder / f"{split}.jsonl"
        with path.open("wb") as stream:
            for number, record in enumerate(records):
                if record.facts:
                    files[split] = [path.name]
                    licences.add(record.license or NO_LICENCE)
                    stream.writelines(_lines(record, number, kb))
        if split not in files:
            path.unlink()
    header = front_matter(files, licences, TRIPLE_COLUMNS)
    (folder / "README.md").write_bytes(f"{header}\n\n{_DESCRIPTION}{notice}".encode())
    return list(files)


def _lines(record: Record, number: int, kb: KnowledgeBase | None) -> Iterator[bytes]:
    for sentence in sentences_of(record):
        for fact in sentence.facts:
            row = {
                "document": number,
                "title": record.title,
                "sentence_number": sentence.number,
                "sentence": sentence.text,
                **asdict(labelled(fact, sentence, kb)),
                "url": record.url,
                "license": record.license,
            }
            yield msgspec.json.encode(row) + b"\n"
