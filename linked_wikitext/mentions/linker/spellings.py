"""The spans of a text that spell a whole name of a user's own graph."""

from collections.abc import Iterator
from typing import NamedTuple

from linked_wikitext.core.document import Document, Span
from linked_wikitext.core.facts import Entity, is_string_value
from linked_wikitext.core.graph import Graph
from linked_wikitext.core.knowledge import name_key
from linked_wikitext.lang.en.name_runs import capitals_of
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS, POSSESSIVES, singular
from linked_wikitext.mentions.nationalities import COUNTRY_OF, SHORT_COUNTRY_NAMES
from linked_wikitext.mentions.vocabulary import word_classes

_MOST_TOKENS = 40
_COUNTRY_BY_WORD = COUNTRY_OF | SHORT_COUNTRY_NAMES


class NameMatch(NamedTuple):
    id: str
    is_sure: bool
    """Whether the words would mean it even with no edge to anything else in the text."""
    is_label: bool
    is_plain: bool = False
    """Whether they are everyday words in lower case, where the graph has a capital."""


NameMatches = dict[Span, list[NameMatch]]


class NameFinder:
    def __init__(self, document: Document, graph: Graph) -> None:
        self._document, self._graph, self._capitals = document, graph, capitals_of(document)
        self._keys = list(map(name_key, document.tokens))

    def spellings(self, taken: bytearray) -> NameMatches:
        spelled, kb = dict(self._spans(taken)), self._graph.kb
        namesakes = getattr(kb, "namesakes", kb.candidates)
        candidates = namesakes({key for keys in spelled.values() for key in keys})
        found = {}
        for span, keys in spelled.items():
            ids = dict.fromkeys(each for key in keys for each in candidates.get(key, ()))
            entities = filter(None, map(kb.entity, ids))
            if own := [each for entity in entities if (each := self._spelling(span, entity, keys))]:
                found[span] = own
        for span, country in self._countries(taken):
            for identifier in namesakes([country]).get(country, ()):
                spelling = NameMatch(identifier, not is_string_value(identifier), False)
                found.setdefault(span, []).insert(0, spelling)
        return found

    def _countries(self, taken: bytearray) -> Iterator[tuple[Span, str]]:
        """`German`, `South Korean` and `US`, each with its country's name."""
        document = self._document
        last_words = {each.rpartition(" ")[2] for each in _COUNTRY_BY_WORD}
        for last in document.positions_of(last_words):
            for start in range(max(last - 1, 0), last + 1):
                country = _COUNTRY_BY_WORD.get(document.name_of(start, last + 1))
                if country and not any(taken[start : last + 1]):
                    yield (start, last + 1), country
                    break

    def _spans(self, taken: bytearray) -> Iterator[tuple[Span, list[str]]]:
        """Each span that may be a name, with its keys."""
        begins_name, tokens = getattr(self._graph.kb, "begins_name", bool), self._document.tokens
        for first, stop in self._document.sentences():
            for start in range(first, stop):
                if not self._keys[start] or tokens[start] in POSSESSIVES:
                    continue
                key = ""
                for end in range(start, min(start + _MOST_TOKENS, stop)):
                    if taken[end]:
                        break
                    if word := self._keys[end]:
                        yield (start, end + 1), _keys(key, word)
                        if not begins_name(key := key + word):
                            break

    def _spelling(self, span: Span, entity: Entity, keys: list[str]) -> NameMatch | None:
        written = self._document.name_of(*span)
        name = next((each for each in entity.names if name_key(each) in keys), None)
        if written.isdigit() and (name is None or not is_string_value(entity.id)):
            return None
        if name is None:  # A title with its qualifier.
            return NameMatch(entity.id, name_key(entity.title or "") in keys, True)
        if written.lower() in FUNCTION_WORDS and not (written.isupper() and len(written) > 1):
            return None
        is_everyday = written.islower() and all(map(_is_common, written.split()))
        if is_everyday and (name.isupper() or self._ends_compound(span)):
            return None
        is_value = is_string_value(entity.id)
        is_sure = not is_value and self._is_sure(span, written, name)
        is_plain = is_everyday and not is_value and not is_sure and name[0].isupper()
        return NameMatch(entity.id, is_sure, name == entity.label, is_plain)

    def _is_sure(self, span: Span, written: str, name: str) -> bool:
        if name.isupper() and not written.isupper():
            return False
        if name.islower():
            return written.lower() not in word_classes().verbs
        if span[1] - span[0] > 1:
            is_plain = written.islower() and not FUNCTION_WORDS.isdisjoint(written.split())
            return not is_plain and len(written.split()) <= len(name.split()) + 1
        if written.islower():
            return not _is_common(written)
        return not (_is_common(written.lower()) and self._capitals.opens(span[0]))

    def _ends_compound(self, span: Span) -> bool:
        """`edge` ends a compound in `leading-edge`."""
        (start, end), starts = span, self._document.starts
        return (
            end - start == 1
            and start > 1
            and self._document.text[starts[start] - 1] == "-"
            and self._document.text[starts[start] - 2].islower()
        )


def _is_common(word: str) -> bool:
    common = word_classes().common
    return word in common or singular(word) in common


def _keys(before: str, last: str) -> list[str]:
    """Return the keys as written and in the singular, and for a longer name in the plural."""
    endings = [last, singular(last), *([last[:-1]] if last.endswith("ies") else [])]
    return [before + each for each in (*endings, *([f"{last}s"] if before else []))]
