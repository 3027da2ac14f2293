"""Strings that spell an entity's name. Expansion keeps those that a parent has an edge to."""

import re
from collections.abc import Collection, Container, Iterator, Sequence

from linked_wikitext.core.document import Document, Span
from linked_wikitext.core.facts import Entity
from linked_wikitext.core.graph import Graph
from linked_wikitext.core.knowledge import name_key
from linked_wikitext.lang.en.name_runs import capitals_of, readings
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS, GENERIC_NAME_WORDS, TITLES
from linked_wikitext.util.words import words

Matches = dict[Span, tuple[str, ...]]

_MAX_TERM_TOKENS = 4
_GENERATION = re.compile(r",? [JS]n?r\.?$")
_MEDIA = words("fiction film game literature music novel series television")
_DENYING_PREFIXES = (("non", "-"), ("anti", "-"), ("post", "-"))


def name_matches(
    document: Document, taken: bytearray, graph: Graph, near: Collection[str]
) -> Matches:
    """The free, whole names of the text, each with the entities that spell a name just so."""
    capitals = capitals_of(document)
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
    # A graph may know `Harry Carey Jr.` as Harry Carey. A text that names both means two men.
    written = set(names.values())
    juniors = {
        span: bare
        for span, name in names.items()
        if (bare := _GENERATION.sub("", name)) != name and bare not in written
    }
    candidates = graph.kb.candidates(dict.fromkeys([*names.values(), *juniors.values()]), near)
    graph.kb.prefetch(identifier for found in candidates.values() for identifier in found)
    matches = {
        span: tuple(
            found for found in candidates.get(name, ()) if _is_called(graph.kb.entity(found), name)
        )
        for span, name in names.items()
    }
    for span, bare in juniors.items():
        entities = filter(None, map(graph.kb.entity, candidates.get(bare, ())))
        if not matches[span]:
            matches[span] = tuple(each.id for each in entities if _lacks_generation(each, bare))
    return {span: found for span, found in matches.items() if found}


def _lacks_generation(entity: Entity, name: str) -> bool:
    """A title or an alias would say which of the two he is."""
    return (
        entity.label == name and not entity.title and not any(map(_GENERATION.search, entity.names))
    )


def _is_called(entity: Entity | None, name: str) -> bool:
    """One word must be the label: aliases of one word are surnames, adjectives and codes."""
    if entity is None or entity.label.islower():
        return False
    return name == entity.label or (
        (" " in name or name.isupper()) and len(name) > 1 and name in entity.names
    )


def term_matches(
    document: Document, taken: bytearray, graph: Graph, definition: Sequence[Span]
) -> Matches:
    """Words that name what the subject does or is: `physicist`, `platform game`.

    The phrases that define it may also give its type, and may use any name of either.
    """
    subject = graph.kb.entity(document.id) if document.id else None
    if subject is None:
        return {}
    kinds = _tails(graph, subject, graph.schema.terms)
    terms = {
        name: entity.id
        for entity in kinds
        for name in entity.names
        if name.islower() and (name == entity.label or " " in name) and name not in FUNCTION_WORDS
    }
    types = _tails(graph, subject, {graph.schema.type_relation}) if definition else []
    defining, rest = _defining_terms(kinds, types), bytearray(taken)
    found = {}
    for phrase in definition:
        for (start, end), identifier in _longest_first(document, phrase, rest, defining):
            found[start, end] = (identifier,)
            rest[start:end] = b"\1" * (end - start)
    return found | {span: (terms[term],) for span, term in _occurrences(document, rest, terms)}


def _tails(graph: Graph, subject: Entity, relations: Container[str]) -> list[Entity]:
    return graph.named([tail for relation, tail in subject.edges if relation in relations])


def _defining_terms(kinds: list[Entity], types: list[Entity]) -> dict[str, str]:
    """Map terms' keys to ids. In `a Western film`, `Western` is the genre and `film` the type."""
    terms: dict[str, str] = {}
    nouns = {name for entity in types for name in entity.names}
    for is_label in (True, False):
        for entity in (*types, *kinds):
            for name in entity.names[:1] if is_label else entity.names[1:]:
                modifier, _, noun = name.rpartition(" ")
                is_genre = entity in kinds and modifier and noun in nouns | _MEDIA
                if is_genre:
                    terms.setdefault(name_key(modifier), entity.id)
                if not (is_genre and noun in nouns) and name not in FUNCTION_WORDS:
                    terms.setdefault(name_key(name), entity.id)
    return terms


def _longest_first(
    document: Document, phrase: Span, taken: bytearray, terms: dict[str, str]
) -> Iterator[tuple[Span, str]]:
    tokens, (first, stop) = document.tokens, phrase
    for length in range(_MAX_TERM_TOKENS, 0, -1):
        for start in range(first, stop - length + 1):
            end = start + length
            is_whole = tokens[start].isalnum() and tokens[end - 1].isalnum()
            is_denied = tokens[max(start - 2, 0) : start] in _DENYING_PREFIXES
            identifier = terms.get(name_key(document.name_of(start, end)))
            if identifier and is_whole and not is_denied and not any(taken[start:end]):
                yield (start, end), identifier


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
