"""How many of the 2019 release's full dates we find again, from its tokens and links alone."""

import json
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby

from benchmarks.data import data
from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.core.corpus import END, START, Annotation, Record
from linked_wikitext.core.document import Document, RawPage
from linked_wikitext.core.facts import kind_of
from linked_wikitext.core.graph import Graph
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.core.settings import Settings
from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.lang.names import MONTHS


def released_full_dates(kb: KnowledgeBase) -> Iterator[tuple[str, bool]]:
    """Each day-month-year mention whose fact is in the graph, and whether we give it that id."""
    graph = Graph(kb, Settings().max_incoming)
    for split in ("valid", "test"):
        for record in read_corpus(data("linked-wikitext-2") / f"{split}.jsonl.gz"):
            wanted = [
                annotation
                for annotation in record.annotations
                if _is_full_date(record, annotation)
                and any(graph.has_edge(p, r, annotation.id) for r, p in annotation.explanations)
            ]
            if wanted:
                ours = DocumentAnnotator(kb, Settings(judge="none")).annotate(_document(record))
                found = set(_in_words(ours, ours.annotations))
                for each, mention in zip(wanted, _in_words(record, wanted), strict=True):
                    yield f"{record.title}: {record.text_of(each.span)}", mention in found


def _is_full_date(record: Record, annotation: Annotation) -> bool:
    tokens = record.tokens[slice(*annotation.span)]
    return (
        kind_of(annotation.id) == "date"
        and sum(token[0].isdigit() for token in tokens) == 2
        and any(token[:3] == month[:3] for token in tokens for month in MONTHS)
    )


def _is_word(token: str) -> bool:
    return token not in (START, END) and not token.isspace()


def _in_words(record: Record, annotations: Iterable[Annotation]) -> list[tuple[str, int, int]]:
    """Each one's id, start and end, counted in words."""
    words_before = list(accumulate(map(_is_word, record.tokens), initial=0))
    return [(a.id, words_before[a.span[0]], words_before[a.span[1]]) for a in annotations]


def _document(record: Record) -> Document:
    sentences = (filter(_is_word, group) for _, group in groupby(record.tokens, END.__ne__))
    links = _in_words(record, (a for a in record.annotations if a.source == "WIKI"))
    fields = {
        "title": record.title,
        "tokens": list(filter(None, map(list, sentences))),
        "entities": [link for link in links if link[1] < link[2]],
    }
    return read_document(RawPage(record.title, "json", json.dumps(fields).encode()))
