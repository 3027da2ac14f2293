"""The edges that a text might state: those between two mentions that stand near each other."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from linked_wikitext.core.corpus import Annotation, Record
from linked_wikitext.core.graph import Graph

MAX_TOKENS_BETWEEN = 100

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


class CandidateFact(NamedTuple):
    subject: Annotation
    relation: str
    object: Annotation
    sentence: int
    """The number of the sentence that would state it, which holds the later end."""


def find_candidates(record: Record, graph: Graph) -> Iterator[CandidateFact]:
    """Every edge between the two mentions of a pair, in both directions."""
    tails_of = {each: graph.view(each).relations_to for each in {a.id for a in record.annotations}}
    for earlier, later, sentence in mention_pairs(record):
        for relation in tails_of[earlier.id].get(later.id, ()):
            yield CandidateFact(earlier, relation, later, sentence)
        for relation in tails_of[later.id].get(earlier.id, ()):
            yield CandidateFact(later, relation, earlier, sentence)


def mention_pairs(record: Record) -> Iterator[tuple[Annotation, Annotation, int]]:
    """The earlier mention, the later one, and the number of the later one's sentence.

    A mention pairs with the latest mention of each other id in its sentence. It also reaches back
    to what its sentence does not name: to the article's subject (`Born in Ulm, ...`), and, if it is
    news there, to the sentences just before it in its paragraph (`The capital is Austin.`).
    """
    ends = record.sentence_ends()
    of_subject: Annotation | None = None
    latest: dict[str, Annotation] = {}
    previous: Annotation | None = None
    for number, group in groupby(record.annotations, lambda each: bisect_left(ends, each.span[0])):
        mentions = list(group)
        if previous and _starts_paragraph(record, previous, mentions[0]):
            latest.clear()
        named = {each.id for each in mentions}
        implied = [of_subject] if of_subject and record.id not in named else []
        start = ends[number - 1] if number else 0
        for later in mentions:
            while latest and _is_far(oldest := next(iter(latest.values())), later):
                del latest[oldest.id]
            is_news = latest.pop(later.id, None) is None and later.id != record.id
            for earlier in implied:
                yield earlier, later, number
            for earlier in latest.values():
                is_unnamed = earlier.id not in named and earlier.id != record.id
                if earlier.span[0] > start or (is_news and is_unnamed):
                    yield earlier, later, number
            latest[later.id] = previous = later
            if later.id == record.id:
                of_subject = later


def _is_far(earlier: Annotation, later: Annotation) -> bool:
    return later.span[0] - earlier.span[1] > MAX_TOKENS_BETWEEN


def _starts_paragraph(record: Record, earlier: Annotation, later: Annotation) -> bool:
    return _BLANK_LINE.search(record.text_of((earlier.span[1] - 1, later.span[0] + 1))) is not None
