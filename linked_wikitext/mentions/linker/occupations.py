"""Common nouns for what a person does: `X was an Irish poet`, `the composer Y`."""

from collections.abc import Iterator

from linked_wikitext.core.document import Document, Mention, Span
from linked_wikitext.core.facts import Entity
from linked_wikitext.core.graph import Graph
from linked_wikitext.lang.en.word_lists import is_content_word
from linked_wikitext.mentions.lead import defining_phrases
from linked_wikitext.mentions.rules import Rule
from linked_wikitext.util.words import words

_RELATIVE_ROLES = words("assistant deputy head leader member player secretary")
_MAX_TOKENS = 3


def occupations(document: Document, taken: bytearray, graph: Graph) -> list[Mention]:
    """The longest name of an occupation that ends each phrase where one is to be expected."""
    phrases = [*defining_phrases(document), *_before_links(document)]
    terms = {
        (start, end): document.name_of(start, end)
        for first, end in phrases
        for start in range(max(first, end - _MAX_TOKENS), end)
        if not any(taken[start:end])
        and document.name_of(start, end).islower()
        and document.name_of(start, end) not in _RELATIVE_ROLES
    }
    candidates = graph.kb.candidates(dict.fromkeys(terms.values()))
    graph.kb.prefetch(identifier for found in candidates.values() for identifier in found)
    by_end: dict[int, Mention] = {}
    for (start, end), term in terms.items():
        for entity in filter(None, map(graph.kb.entity, candidates.get(term, ()))):
            if (term == entity.label or " " in term) and _is_occupation(entity, graph):
                by_end.setdefault(end, Mention(start, end, entity.id, "NEL", Rule.OCCUPATION, 0.7))
    return list(by_end.values())


def _before_links(document: Document) -> Iterator[Span]:
    tokens = document.tokens
    for link in document.links:
        end = link.start
        if (
            end
            and link.end - end > 1
            and tokens[end].istitle()
            and is_content_word(tokens[end - 1])
        ):
            start = end - 1
            while (
                start
                and start > end - _MAX_TOKENS
                and (is_content_word(tokens[start - 1]) or tokens[start - 1] == "-")
            ):
                start -= 1
            yield start, end


def _is_occupation(entity: Entity, graph: Graph) -> bool:
    schema = graph.schema
    is_typed_so = not schema.occupation_types.isdisjoint(entity.tails(schema.type_relation))
    return is_typed_so or graph.kb.incoming_counts(entity.id).get(schema.occupation_relation, 0) > 2
