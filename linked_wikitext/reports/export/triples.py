"""JSONL with a row for each stated fact, which needs neither the records nor the graph."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from linked_wikitext.core.corpus import Fact, Record
from linked_wikitext.core.facts import kind_of
from linked_wikitext.core.graph import Graph, schema_of
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.dataset.tally import NO_LICENCE
from linked_wikitext.lang.names import label_of
from linked_wikitext.reports.card.front_matter import front_matter
from linked_wikitext.reports.credit import credit_for
from linked_wikitext.reports.export.negatives import negatives
from linked_wikitext.reports.labelled_facts import labelled
from linked_wikitext.reports.schema import TRIPLE_COLUMNS
from linked_wikitext.reports.sentences import Sentence, sentences_of

_DESCRIPTION = """\
# Facts and the sentences that state them

An export of a linked-wt2 corpus, with a row for each fact of the graph that a sentence states. A
model chose them, and some are wrong: `score` is its probability that the sentence states the fact.

`status` is `stated` in those rows. An export with negatives also has `unstated`, for an edge
between two mentions that the model did not find stated, and `no_edge`, for two mentions that the
graph does not join. The graph may lack a fact that such a sentence states.

`subject_span` and `object_span` are half-open ranges of characters in `sentence`. Where one end
lies in an earlier sentence ("Born in Ulm, ..."), `implied` names that end, its span is null, and
its text is that of its last mention. A date's label has the precision that the sentence gives it.

Each row's `license` gives the terms of its text, and its `url` leads to the article and the history
that credits its editors.
"""


def write_triples(
    splits: Mapping[str, Iterable[Record]],
    kb: KnowledgeBase | None,
    folder: Path,
    notice: str,
    with_negatives: bool = False,
) -> list[str]:
    """Returns the splits that have a row, or none if no fact is stated.

    The others get no file, since `datasets` refuses an empty one.
    """
    graph = Graph(kb, max_incoming=0) if kb and with_negatives else None
    files: dict[str, list[str]] = {}
    licences: set[str] = set()
    states_any = False
    for split, records in splits.items():
        path = folder / f"{split}.jsonl"
        with path.open("wb") as stream:
            for number, record in enumerate(records):
                states_any |= bool(record.facts)
                if lines := list(_lines(record, number, kb, graph)):
                    files[split] = [path.name]
                    licences.add(record.license or NO_LICENCE)
                    stream.writelines(lines)
        if split not in files:
            path.unlink()
    credit = credit_for(kb)
    header = front_matter(files, licences, TRIPLE_COLUMNS, credit)
    (folder / "README.md").write_bytes(
        f"{header}\n\n{_DESCRIPTION}{credit.terms}\n{notice}".encode()
    )
    return list(files) if states_any else []


def _lines(
    record: Record, number: int, kb: KnowledgeBase | None, graph: Graph | None
) -> Iterator[bytes]:
    for sentence in sentences_of(record) if record.facts or graph else ():
        for columns in _facts(sentence, kb, graph):
            row = {
                "document": number,
                "title": record.title,
                "sentence_number": sentence.number,
                "sentence": sentence.text,
                **columns,
                **_types(kb, "subject", str(columns["subject"])),
                **_types(kb, "object", str(columns["object"])),
                "url": record.url,
                "license": record.license,
            }
            yield msgspec.json.encode(row) + b"\n"


def _facts(
    sentence: Sentence, kb: KnowledgeBase | None, graph: Graph | None
) -> Iterator[dict[str, object]]:
    for fact in sentence.facts:
        yield asdict(labelled(fact, sentence, kb)) | {"status": "stated"}
    for status, head, relation, tail in negatives(sentence, graph) if graph else ():
        fact = Fact(head.id, relation or "", tail.id, head.span, tail.span, 0.0)
        columns = asdict(labelled(fact, sentence, kb)) | {"score": None, "status": status}
        yield columns if relation else columns | {"relation": None, "relation_label": None}


def _types(kb: KnowledgeBase | None, end: str, identifier: str) -> dict[str, list[str]]:
    """A value's type is `date` or `quantity`."""
    entity = kb.entity(identifier) if kb else None
    types = entity.tails(schema_of(kb).type_relation) if kb and entity else []
    labels = [label_of(kb, each) for each in types]
    if (kind := kind_of(identifier)) != "entity":
        types = labels = [kind]
    return {f"{end}_types": types, f"{end}_type_labels": labels}
