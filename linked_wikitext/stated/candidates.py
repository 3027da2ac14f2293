"""The edges that a text might state: those between two mentions that stand near each other."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain, groupby
from typing import NamedTuple

from linked_wikitext.core.corpus import Annotation, Record
from linked_wikitext.core.graph import Graph, memoised

MAX_TOKENS_BETWEEN = 60


class CandidateFact(NamedTuple):
    subject: Annotation
    relation: str
    object: Annotation
    sentence: int
    """The number of the sentence that would state it, which holds the later end."""


def find_candidates(record: Record, graph: Graph) -> Iterator[CandidateFact]:
    """Pair each mention with the latest mention of each other id in its sentence.

    A sentence that does not mention the document's topic may imply it: `Born in Ulm, ...`.
    """
    ends, topic = record.sentence_ends(), topic_of(record)
    last_of_topic: Annotation | None = None
    for number, group in groupby(record.annotations, lambda each: bisect_left(ends, each.span[0])):
        mentions = list(group)
        of_topic = [mention for mention in mentions if mention.id == topic]
        implied = [last_of_topic] if last_of_topic and not of_topic else []
        last_of_topic = of_topic[-1] if of_topic else last_of_topic
        for earlier, later in _pairs(mentions, implied):
            for relation in relations_by_tail(graph, earlier.id).get(later.id, ()):
                yield CandidateFact(earlier, relation, later, number)
            for relation in relations_by_tail(graph, later.id).get(earlier.id, ()):
                yield CandidateFact(later, relation, earlier, number)


def topic_of(record: Record) -> str | None:
    """The article's subject. In a text with none, what is linked first, or else mentioned first."""
    linked = (each for each in record.annotations if each.source == "WIKI")
    return record.id or next((each.id for each in chain(linked, record.annotations)), None)


def _pairs(
    mentions: list[Annotation], implied: list[Annotation]
) -> Iterator[tuple[Annotation, Annotation]]:
    latest: dict[str, Annotation] = {}
    for mention in mentions:
        latest.pop(mention.id, None)
        for earlier in implied:
            yield earlier, mention
        for earlier in reversed(latest.values()):
            if mention.span[0] - earlier.span[1] > MAX_TOKENS_BETWEEN:
                break
            yield earlier, mention
        latest[mention.id] = mention


@memoised
def relations_by_tail(graph: Graph, identifier: str) -> dict[str, list[str]]:
    relations: dict[str, list[str]] = {}
    for relation, tail in graph.forward_edges(identifier):
        relations.setdefault(tail, []).append(relation)
    return relations
