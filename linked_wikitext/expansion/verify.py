"""Replaying a record against the knowledge base, with none of the annotator's own bookkeeping."""

from collections.abc import Iterator

from linked_wikitext.core.corpus import END, START, Annotation, Fact, Record
from linked_wikitext.core.document import Span
from linked_wikitext.core.facts import NEW, REFLEXIVE, REVERSE, parse_literal
from linked_wikitext.core.graph import Graph
from linked_wikitext.lang.en.word_lists import is_empty_mention


def faults(
    record: Record, graph: Graph, window: int | None = None, fact_threshold: float = 0.0
) -> Iterator[str]:
    """What is wrong with a record, a sentence each. With a window, an entity may be new again."""
    yield from _offset_faults(record)
    seen: set[str] = set()
    previous_end = 0
    for annotation in record.annotations:
        found = [*_span_faults(record, annotation, previous_end)]
        found += _explanation_faults(annotation, seen, graph, window)
        for fault in found:
            yield f"{record.text_of(annotation.span)!r} at {list(annotation.span)} {fault}"
        seen.add(annotation.id)
        previous_end = annotation.span[1]
    mentioned = {(annotation.span, annotation.id) for annotation in record.annotations}
    for fact in record.facts:
        place = f"at {list(fact.subject_span)} and {list(fact.object_span)}"
        for fault in _fact_faults(fact, mentioned, graph, fact_threshold):
            yield f"the fact {fact.subject} {fact.relation} {fact.object} {place} {fault}"


def _fact_faults(
    fact: Fact, mentioned: set[tuple[Span, str]], graph: Graph, threshold: float
) -> Iterator[str]:
    if fact.relation.startswith(REVERSE):
        yield "is not in the graph's own direction"
    elif not graph.has_edge(fact.subject, fact.relation, fact.object):
        yield "is one that the knowledge base lacks"
    for span, identifier in zip(fact.spans, (fact.subject, fact.object), strict=True):
        if (span, identifier) not in mentioned:
            yield f"has no annotation of {identifier} at {list(span)}"
    if not 0 <= fact.score <= 1:
        yield f"has the score {fact.score}, which is not from 0 to 1"
    elif fact.score < threshold:
        yield f"has the score {fact.score}, under the threshold of {threshold}"


def _offset_faults(record: Record) -> Iterator[str]:
    if record.text is None or record.offsets is None:
        return
    for index, (token, (start, end)) in enumerate(zip(record.tokens, record.offsets, strict=True)):
        if record.text[start:end] != ("" if token in (START, END) else token):
            yield f"token {index}, {token!r}, is not the text at its offsets"
            return


def _span_faults(record: Record, annotation: Annotation, previous_end: int) -> Iterator[str]:
    tokens = record.tokens[slice(*annotation.span)]
    if annotation.span[0] < previous_end:
        yield "is out of order or overlaps the mention before it"
    if END in tokens or START in tokens:
        yield "crosses a sentence end"
    if is_empty_mention(tokens):
        yield "is a bare article or punctuation"


def _explanation_faults(
    annotation: Annotation, seen: set[str], graph: Graph, window: int | None
) -> Iterator[str]:
    identifier, explanations = annotation.id, annotation.explanations
    if not graph.schema.is_item(identifier) and parse_literal(identifier) is None:
        yield f"has the id {identifier}, which is no item, date or quantity"
    if len(set(explanations)) < len(explanations):
        yield "lists an explanation twice"
    for relation, parent in explanations:
        if relation in (NEW, REFLEXIVE) and parent != identifier:
            yield f"is {relation} but has another entity, {parent}, as its parent"
        elif relation == NEW:
            if len(explanations) > 1:
                yield "is both new and explained"
            if identifier in seen and window is None:
                yield "is new although it was mentioned before"
        elif parent not in seen:
            yield f"cites the parent {parent}, which was not mentioned before"
        elif relation != REFLEXIVE and not graph.has_edge(parent, relation, identifier):
            yield f"cites {parent} {relation} {identifier}, which the knowledge base lacks"
