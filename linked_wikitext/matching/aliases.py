"""Strings that spell a name of an entity. The story keeps those that a parent has an edge to."""

from collections.abc import Collection, Iterator

from linked_wikitext.core.document import Document, Span
from linked_wikitext.core.facts import Entity
from linked_wikitext.core.graph import Graph
from linked_wikitext.lang.en.name_runs import Capitals, readings
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS, GENERIC_NAME_WORDS, TITLES

Matches = dict[Span, tuple[str, ...]]

_MAX_TERM_TOKENS = 4


def name_matches(
    document: Document, taken: bytearray, graph: Graph, near: Collection[str]
) -> Matches:
    """The free, whole names of the text, each with the entities that spell a name just so."""
    capitals = Capitals.of(document)
    names = {
        span: name
        for run in capitals.runs(taken)
        for index in range(len(run))
        for _, span in readings(run, index)
        if (name := document.name_of(*span)) not in GENERIC_NAME_WORDS
        and document.tokens[span[1] - 1] not in TITLES
        and not (span[1] - span[0] == 1 and capitals.is_common_word(name))
        and not capitals.may_be_plain_word(span)
        and not capitals.is_bound(span)
    }
    candidates = graph.kb.candidates(dict.fromkeys(names.values()), near)
    graph.kb.prefetch(identifier for found in candidates.values() for identifier in found)
    matches = {
        span: tuple(
            found for found in candidates.get(name, ()) if _is_called(graph.kb.entity(found), name)
        )
        for span, name in names.items()
    }
    return {span: found for span, found in matches.items() if found}


def _is_called(entity: Entity | None, name: str) -> bool:
    """One word must be the label: aliases of one word are surnames, adjectives and codes."""
    if entity is None or entity.label.islower():
        return False
    return name == entity.label or (
        (" " in name or name.isupper()) and len(name) > 1 and name in entity.names
    )


def term_matches(document: Document, taken: bytearray, graph: Graph) -> Matches:
    """Lower-case words that name what the subject does or is: `physicist`, `platform game`."""
    subject = graph.kb.entity(document.id) if document.id else None
    tails = (
        [tail for relation, tail in subject.edges if relation in graph.schema.terms]
        if subject
        else []
    )
    graph.kb.prefetch(tails)
    terms = {
        name: entity.id
        for entity in filter(None, map(graph.kb.entity, tails))
        for name in entity.names
        if name.islower() and (name == entity.label or " " in name) and name not in FUNCTION_WORDS
    }
    return {span: (terms[term],) for span, term in _occurrences(document, taken, terms)}


def _occurrences(
    document: Document, taken: bytearray, terms: Collection[str]
) -> Iterator[tuple[Span, str]]:
    first_words = {term.replace("-", " ").split()[0] for term in terms}
    tokens = document.tokens
    for start in document.positions_of(first_words) if terms else ():
        for end in range(start + 1, min(start + _MAX_TERM_TOKENS, len(tokens)) + 1):
            term = document.name_of(start, end)
            in_compound = "-" in (*tokens[max(start - 1, 0) : start], *tokens[end : end + 1])
            if term in terms and not in_compound and not any(taken[start:end]):
                yield (start, end), term
