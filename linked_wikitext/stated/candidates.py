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
    tails_of = {
        each: _relations_by_tail(graph, each) for each in {a.id for a in record.annotations}
    }
    last_of_topic: Annotation | None = None
    latest: dict[str, Annotation] = {}
    for number, group in groupby(record.annotations, lambda each: bisect_left(ends, each.span[0])):
        mentions = list(group)
        of_topic = [mention for mention in mentions if mention.id == topic]
        implied = [last_of_topic] if last_of_topic and not of_topic else []
        last_of_topic = of_topic[-1] if of_topic else last_of_topic
        yield from _between(mentions, implied, tails_of, number)
        if graph.schema.is_own:
            yield from _across(mentions, latest, {each.id for each in implied}, tails_of, number)


def topic_of(record: Record) -> str | None:
    """The article's subject. In a text with none, what is linked first, or else mentioned first."""
    linked = (each for each in record.annotations if each.source == "WIKI")
    return record.id or next((each.id for each in chain(linked, record.annotations)), None)


def _between(
    mentions: list[Annotation],
    implied: list[Annotation],
    tails_of: dict[str, dict[str, list[str]]],
    sentence: int,
) -> Iterator[CandidateFact]:
    near: dict[str, Annotation] = {}
    for later in mentions:
        near.pop(later.id, None)
        while near and later.span[0] - next(iter(near.values())).span[1] > MAX_TOKENS_BETWEEN:
            del near[next(iter(near))]
        for earlier in (*implied, *near.values()):
            for relation in tails_of[earlier.id].get(later.id, ()):
                yield CandidateFact(earlier, relation, later, sentence)
            for relation in tails_of[later.id].get(earlier.id, ()):
                yield CandidateFact(later, relation, earlier, sentence)
        near[later.id] = later


def _across(
    mentions: list[Annotation],
    latest: dict[str, Annotation],
    paired: set[str],
    tails_of: dict[str, dict[str, list[str]]],
    sentence: int,
) -> Iterator[CandidateFact]:
    """A new mention may be of something in the sentences just before: `The capital is Austin.`"""
    own = {each.id for each in mentions}
    while latest and mentions[0].span[0] - next(iter(latest.values())).span[1] > MAX_TOKENS_BETWEEN:
        del latest[next(iter(latest))]
    before = [each for each in latest.values() if each.id not in own and each.id not in paired]
    for later in mentions:
        if latest.pop(later.id, None) is None:
            for earlier in before:
                yield from _edges(earlier, later, tails_of, sentence)
        latest[later.id] = later


def _edges(
    earlier: Annotation, later: Annotation, tails_of: dict[str, dict[str, list[str]]], sentence: int
) -> Iterator[CandidateFact]:
    for relation in tails_of[earlier.id].get(later.id, ()):
        yield CandidateFact(earlier, relation, later, sentence)
    for relation in tails_of[later.id].get(earlier.id, ()):
        yield CandidateFact(later, relation, earlier, sentence)


@memoised
def _relations_by_tail(graph: Graph, identifier: str) -> dict[str, list[str]]:
    relations: dict[str, list[str]] = {}
    for relation, tail in graph.forward_edges(identifier):
        relations.setdefault(tail, []).append(relation)
    return relations
