"""The names of a user's own graph, however they are capitalised: `type 2 diabetes`, `1. FC Köln`.

Such a graph says nothing of fame, and holds what its owner wants found. So its names are taken
whole and longest first, and edges between them settle what is in doubt.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from linked_wikitext.core.document import Document, Mention, Span
from linked_wikitext.core.facts import Entity, is_string_value
from linked_wikitext.core.graph import Graph
from linked_wikitext.core.knowledge import name_key
from linked_wikitext.lang.en.name_runs import Capitals
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS, singular
from linked_wikitext.mentions.linker.neighbours import long_strings, neighbour_mentions
from linked_wikitext.mentions.rules import Rule
from linked_wikitext.mentions.vocabulary import word_classes

_MOST_TOKENS = 40


class _Reading(NamedTuple):
    id: str
    is_sure: bool
    """Whether the words would mean it even with no edge to anything else in the text."""
    is_label: bool


_Readings = dict[Span, list[_Reading]]


def dictionary_mentions(
    document: Document, editors: Sequence[Mention], graph: Graph
) -> list[Mention]:
    taken = bytearray(len(document.tokens))
    for mention in editors:
        taken[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
    found = _whole_names(document, editors, bytearray(taken), graph)
    strings = long_strings(document, [*editors, *found], taken, graph)
    found = [each for each in found if not any(taken[each.start : each.end])]
    for mention in found:
        taken[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
    found += strings
    return found + neighbour_mentions(document, [*editors, *found], taken, graph)


def _whole_names(
    document: Document, editors: Sequence[Mention], taken: bytearray, graph: Graph
) -> list[Mention]:
    readings = _Speller(document, graph).readings(taken)
    given = {each.id for each in editors if each.id} | ({document.id} if document.id else set())
    support, found = _Support(readings, given, graph), []
    for start, end in sorted(readings, key=lambda span: (span[0] - span[1], span[0])):
        if any(taken[start:end]):
            continue
        ranks = {
            each.id: (edges, not is_string_value(each.id), each.is_sure, each.is_label)
            for each in readings[start, end]
            if (edges := support.of(each.id, (start, end))) or each.is_sure
        }
        if ranks:
            best = [each for each, rank in ranks.items() if rank == max(ranks.values())]
            identifier = best[0] if len(best) == 1 else None
            found.append(Mention(start, end, identifier, "NEL", Rule.GRAPHS_NAME))
            taken[start:end] = b"\1" * (end - start)
    return found


class _Support:
    """How many other things in the text an entity shares an edge with."""

    def __init__(self, readings: _Readings, given: set[str], graph: Graph) -> None:
        # Of an entity's places, the first and the last show whether one lies outside a span.
        self._extent: dict[str, Span] = dict.fromkeys(given, (-1, -1))
        for (start, end), found in readings.items():
            for each in found:
                earliest_end, latest_start = self._extent.get(each.id, (end, start))
                self._extent[each.id] = min(earliest_end, end), max(latest_start, start)
        self._neighbours: dict[str, set[str]] = defaultdict(set)
        for entity in filter(None, map(graph.kb.entity, self._extent)):
            for tail in self._extent.keys() & {tail for _, tail in entity.edges}:
                self._neighbours[entity.id].add(tail)
                self._neighbours[tail].add(entity.id)

    def of(self, identifier: str, span: Span) -> int:
        extents = map(self._extent.__getitem__, self._neighbours[identifier])
        return sum(end <= span[0] or start >= span[1] for end, start in extents)


class _Speller:
    def __init__(self, document: Document, graph: Graph) -> None:
        self._document, self._graph, self._capitals = document, graph, Capitals.of(document)
        self._keys = list(map(name_key, document.tokens))

    def readings(self, taken: bytearray) -> _Readings:
        spelled = dict(self._spellings(taken))
        candidates = self._graph.kb.candidates({key for keys in spelled.values() for key in keys})
        found = {}
        for span, keys in spelled.items():
            ids = dict.fromkeys(each for key in keys for each in candidates.get(key, ()))
            entities = filter(None, map(self._graph.kb.entity, ids))
            if own := [each for entity in entities if (each := self._reading(span, entity))]:
                found[span] = own
        return found

    def _spellings(self, taken: bytearray) -> Iterator[tuple[Span, list[str]]]:
        """Each span that may be a name, with its keys."""
        begins_name = getattr(self._graph.kb, "begins_name", bool)
        for first, stop in self._document.sentences():
            for start in (n for n in range(first, stop) if self._keys[n]):
                key = ""
                for end in range(start, min(start + _MOST_TOKENS, stop)):
                    if taken[end]:
                        break
                    if word := self._keys[end]:
                        yield (start, end + 1), _keys(key, word)
                        if not begins_name(key := key + word):
                            break

    def _reading(self, span: Span, entity: Entity) -> _Reading | None:
        (start, end), written = span, self._document.name_of(*span)
        words = [key for key in self._keys[start:end] if key]
        keys = _keys("".join(words[:-1]), words[-1])
        name = next((each for each in entity.names if name_key(each) in keys), None)
        if written.isdigit() and (name is None or not is_string_value(entity.id)):
            return None
        if name is None:  # A title with its qualifier.
            return _Reading(entity.id, name_key(entity.title or "") in keys, True)
        if written.lower() in FUNCTION_WORDS and not (written.isupper() and len(written) > 1):
            return None
        is_sure = not is_string_value(entity.id) and self._is_sure(span, written, name)
        return _Reading(entity.id, is_sure, name == entity.label)

    def _is_sure(self, span: Span, written: str, name: str) -> bool:
        if name.isupper() and not written.isupper():
            return False
        if name.islower():
            return written.lower() not in word_classes().verbs and not self._is_part(span)
        if span[1] - span[0] > 1:
            is_plain = written.islower() and not FUNCTION_WORDS.isdisjoint(written.split())
            return not is_plain and len(written.split()) <= len(name.split()) + 1
        is_common = singular(written.lower()) in word_classes().common
        if written.islower():
            return not is_common
        return not (is_common and self._capitals.opens(span[0])) and not self._is_part(span)

    def _is_part(self, span: Span) -> bool:
        """`Kennedy` in `Paul Kennedy`."""
        (start, end), tokens = span, self._document.tokens
        beside = [
            n for n in (start - 1, end) if 0 <= n < len(tokens) and not self._capitals.opens(n)
        ]
        return tokens[start].istitle() and any(tokens[n].istitle() for n in beside)


def _keys(before: str, last: str) -> list[str]:
    """As written, and in the singular. A name of several words may also have lost its plural."""
    endings = [last, singular(last), *([last[:-1]] if last.endswith("ies") else [])]
    return [before + each for each in (*endings, *([f"{last}s"] if before else []))]
