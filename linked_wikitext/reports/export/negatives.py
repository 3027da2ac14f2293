"""The pairs of a sentence's mentions that a relation extractor should find nothing between."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from linked_wikitext.core.corpus import Annotation
from linked_wikitext.core.facts import kind_of
from linked_wikitext.core.graph import Graph
from linked_wikitext.reports.sentences import Sentence
from linked_wikitext.stated.candidates import MAX_TOKENS_BETWEEN


class Negative(NamedTuple):
    status: Literal["unstated", "no_edge"]
    subject: Annotation
    relation: str | None
    object: Annotation


def negatives(sentence: Sentence, graph: Graph) -> Iterator[Negative]:
    """Each edge that is no stated fact here, and each pair that the graph does not join."""
    stated = {(fact.subject, fact.relation, fact.object) for fact in sentence.facts}
    for first, second in _pairs(sentence):
        edges = [
            Negative("unstated", head, relation, tail)
            for head, tail in ((first, second), (second, first))
            for relation in graph.view(head.id).relations_to.get(tail.id, ())
        ]
        for edge in edges:
            if (edge.subject.id, edge.relation, edge.object.id) not in stated:
                yield edge
        if not edges and kind_of(first.id) == "entity":
            yield Negative("no_edge", first, None, second)
        elif not edges and kind_of(second.id) == "entity":
            yield Negative("no_edge", second, None, first)


def _pairs(sentence: Sentence) -> Iterator[tuple[Annotation, Annotation]]:
    """Each two ids once, where they first stand near enough to be judged."""
    latest: dict[str, Annotation] = {}
    paired: set[frozenset[str]] = set()
    for later in sentence.annotations:
        latest.pop(later.id, None)
        for earlier in reversed(latest.values()):
            if later.span[0] - earlier.span[1] > MAX_TOKENS_BETWEEN:
                break
            if (ids := frozenset((earlier.id, later.id))) not in paired:
                paired.add(ids)
                yield earlier, later
        latest[later.id] = later
