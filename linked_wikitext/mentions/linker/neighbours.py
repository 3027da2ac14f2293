"""Names that a text gives only in part or misspelt, known by an edge to something named nearby."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from linked_wikitext.core.document import Document, Mention, Span
from linked_wikitext.core.facts import Entity, is_string_value
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.core.knowledge import name_key
from linked_wikitext.lang.en.tokens import tokenize
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS, GENERIC_NAME_WORDS, singular
from linked_wikitext.mentions.nationalities import COUNTRY_OF
from linked_wikitext.mentions.rules import Rule

_MOST_NEIGHBOURS, _MOST_ANCHORS = 200, 12
_LEAST_SHARE = 0.45
_WIDEST_GAP = 2
_STEM, _SHORTEST_MISSPELT = 7, 5
_ROUNDS = 2
_LONG_STRING_WORDS, _NEARLY_WHOLE = 3, 0.8


class _Name(NamedTuple):
    id: str
    words: tuple[str, ...]


_Index = dict[str, list[tuple[_Name, str]]]
"""From each form of a word to the names that hold it, with that word."""


def neighbour_mentions(
    document: Document, known: Sequence[Mention], taken: bytearray, graph: Graph
) -> list[Mention]:
    by_sentence, found = _by_sentence(document, known), []
    for number, sentence in enumerate(document.sentences()):
        own = by_sentence[number]
        for _ in range(_ROUNDS):
            indexes = _indexes(document, by_sentence, number, graph)
            for share, span, name in _matches(document, sentence, indexes, taken):
                if name.id not in own and not any(taken[slice(*span)]):
                    found.append(_take(span, name, share, taken))
                    own.append(name.id)
    return found


def long_strings(
    document: Document, known: Sequence[Mention], taken: bytearray, graph: Graph
) -> list[Mention]:
    """String values that are spelt nearly whole. They outrank the names inside them.

    The first mention of the entity that has the value stands: its full name may be such a value.
    """
    by_sentence, found = _by_sentence(document, known), []
    first = {each.id: each.start for each in sorted(known, key=lambda each: -each.start)}
    opened_at = {start: identifier for identifier, start in first.items() if identifier}
    for number, sentence in enumerate(document.sentences()):
        indexes = _indexes(document, by_sentence, number, graph)
        for share, span, name in _matches(document, sentence, indexes, taken):
            is_long = is_string_value(name.id) and len(name.words) >= _LONG_STRING_WORDS
            if is_long and share >= _NEARLY_WHOLE and not any(taken[slice(*span)]):
                inside = (opened_at[n] for n in range(*span) if n in opened_at)
                if name.id not in {
                    tail for each in inside for _, tail in graph.forward_edges(each)
                }:
                    found.append(_take(span, name, share, taken))
    return found


def _by_sentence(document: Document, known: Sequence[Mention]) -> dict[int, list[str]]:
    by_sentence: dict[int, list[str]] = defaultdict(list)
    for mention in known:
        if mention.id:
            by_sentence[bisect_right(document.sentence_ends, mention.start)].append(mention.id)
    return by_sentence


def _indexes(
    document: Document, by_sentence: dict[int, list[str]], number: int, graph: Graph
) -> list[_Index]:
    """Of the neighbours of the subject, and of what this sentence and the last one name."""
    anchors = filter(None, (document.id, *by_sentence[number], *by_sentence[number - 1]))
    return [_index(graph, each) for each in islice(dict.fromkeys(anchors), _MOST_ANCHORS)]


def _take(span: Span, name: _Name, share: float, taken: bytearray) -> Mention:
    taken[slice(*span)] = b"\1" * (span[1] - span[0])
    return Mention(*span, name.id, "NEL", Rule.NEIGHBOURS_NAME, round((1 + share) / 2, 3))


def _matches(
    document: Document, sentence: Span, indexes: list[_Index], taken: bytearray
) -> list[tuple[float, Span, _Name]]:
    """Each run of a name's words, with the share of the name that it spells. The best are first."""
    hits: dict[_Name, dict[int, str]] = defaultdict(dict)
    for position in range(*sentence):
        token = document.tokens[position]
        if taken[position]:
            continue
        forms = [name_key(token).upper()] if token.isupper() else []
        if forms or token.lower() not in FUNCTION_WORDS:
            for form in (*forms, *_forms(_word(token))):
                for name, word in (hit for index in indexes for hit in index.get(form, ())):
                    hits[name].setdefault(position, word)
    found = []
    for name, words in hits.items():
        for run in _runs(sorted(words)):
            spelt = {words[position] for position in run}
            share = sum(map(len, spelt)) / sum(map(len, name.words))
            is_generic = all(document.tokens[n].title() in GENERIC_NAME_WORDS for n in run)
            if share >= _LEAST_SHARE and not (is_generic and share < 1):
                found.append((share, (run[0], run[-1] + 1), name))
    return sorted(found, key=lambda each: (each[1][0] - each[1][1], -each[0], each[1], each[2]))


def _runs(positions: list[int]) -> Iterator[list[int]]:
    run: list[int] = []
    for position in positions:
        if run and position - run[-1] > _WIDEST_GAP + 1:
            yield run
            run = []
        run.append(position)
    yield run


@memoised
def _index(graph: Graph, identifier: str) -> _Index:
    linked = dict.fromkeys(tail for _, tail in graph.edges(identifier))
    index: _Index = defaultdict(list)
    for entity in filter(None, map(graph.kb.entity, islice(linked, _MOST_NEIGHBOURS))):
        for spelling in _spellings(entity.names):
            tokens = (each for each in tokenize(spelling) if each.lower() not in FUNCTION_WORDS)
            name = _Name(entity.id, tuple(dict.fromkeys(filter(None, map(_word, tokens)))))
            for word in name.words:
                for form in _forms(word):
                    index[form].append((name, word))
        for initials in _initials(entity):
            index[initials].append((_Name(entity.id, (initials,)), initials))
    return index


def _spellings(names: tuple[str, ...]) -> Iterator[str]:
    """With a country's adjectives."""
    yield from names
    yield from (adjective for adjective, country in COUNTRY_OF.items() if country in names)


def _initials(entity: Entity) -> Iterator[str]:
    """In capitals, as no other form is."""
    for name in () if is_string_value(entity.id) else entity.names:
        words = [each for each in name.split() if each not in FUNCTION_WORDS]
        if len(words) > 1 and all(map(str.istitle, words)):
            yield "".join(each[0] for each in words)
        if name == "United States":
            yield "USA"


def _word(token: str) -> str:
    return singular(name_key(token))[:_STEM]


def _forms(word: str) -> Iterator[str]:
    """Two words share one if they are the same, or one slip of the hand apart."""
    yield word
    if len(word) >= _SHORTEST_MISSPELT and word.isalpha():
        yield from (word[:n] + word[n + 1 :] for n in range(1, len(word)))
