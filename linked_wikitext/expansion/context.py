"""The sentence around a date or an amount, and which facts its words point to."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile

from linked_wikitext.core.document import Document, Span
from linked_wikitext.core.schema import Schema
from linked_wikitext.expansion.local_graph import LocalGraph
from linked_wikitext.lang.en.word_lists import QUOTES, looks_like_verb
from linked_wikitext.matching.cues import EVENT_WORDS
from linked_wikitext.util.words import words

NEARBY_TOKENS = 25
_CUE_TOKENS = 14
_AHEAD_TOKENS = 7
_OPENING_TOKENS = 4
_BRACKET_TOKENS = 40
_LEAD_TOKENS = 60
_CLAUSE_ENDS = words(", ; )")
_DASHES = words("– — - to")


class Context:
    def __init__(self, document: Document, span: Span, entity_at: Mapping[int, str]) -> None:
        """`entity_at` gives the entity of the mention that starts at a token."""
        self._entity_at = entity_at
        self._tokens = document.tokens
        self.subject = document.id
        self.start, self.end = span
        ends = document.sentence_ends
        index = bisect_right(ends, self.start)
        self._first, self._stop = ends[index - 1] if index else 0, ends[index]

    def parents(self, local: LocalGraph, distant: Iterable[str]) -> Iterator[tuple[str, int]]:
        """The nearby parents, these distant ones and the subject, with where each was last seen.

        An earlier entity is also nearby when it comes up again at once: `In 1922 the USSR arose`.
        """
        ahead = range(self.end, min(self._stop, self.end + _AHEAD_TOKENS))
        again = [self._entity_at[position] for position in ahead if position in self._entity_at]
        found = {}
        for parent, end in local.parents(self.start):
            if end <= self._first or self.start - end > NEARBY_TOKENS:
                break
            found[parent] = end
        found.update(local.among(distant, self.start))
        for parent in filter(None, (*again, self.subject)):
            if (last := local.last_seen(parent, self.start)) is not None:
                found[parent] = self.start if parent in again and last <= self._first else last
        return iter(found.items())

    def in_sentence(self, mention_end: int) -> bool:
        return mention_end > self._first

    def is_near(self, mention_end: int) -> bool:
        return self.start - mention_end <= NEARBY_TOKENS

    def following(self) -> Iterator[str]:
        """The entities that the rest of the sentence names."""
        later = range(self.end, min(self._stop, self.end + NEARBY_TOKENS))
        return (self._entity_at[position] for position in later if position in self._entity_at)

    def before(self, count: int) -> tuple[str, ...]:
        """The last words of the sentence before the value, in lower case."""
        return tuple(
            map(str.lower, self._tokens[max(self._first, self.start - count) : self.start])
        )

    def around(self, count: int = _CUE_TOKENS) -> set[str]:
        """The words on both sides of the value, in lower case."""
        after = self._tokens[self.end : min(self._stop, self.end + count)]
        return {*self.before(count), *map(str.lower, after)}

    def words_about(self, parent: str, count: int = _CUE_TOKENS) -> set[str]:
        """The words around a date, less those of another clause or of `the fall of` another."""
        tokens = self._tokens
        opens_sentence = self.start - self._first <= _OPENING_TOKENS and not any(
            map(looks_like_verb, self.before(_OPENING_TOKENS))
        )
        before = takewhile(
            lambda i: i >= self.start - 2 or not _is_year(tokens[i]),
            reversed(range(max(self._first, self.start - count), self.start)),
        )
        after = takewhile(
            lambda i: opens_sentence or tokens[i] not in _CLAUSE_ENDS,
            range(self.end, min(self._stop, self.end + count)),
        )
        positions = (*before, *after)
        return {tokens[i].lower() for i in positions if not self._belongs_to_another(i, parent)}

    def _belongs_to_another(self, position: int, parent: str) -> bool:
        following = self._tokens[position + 1 : position + 4]
        if len(following) < 3 or following[0] != "of":
            return False
        name = position + (3 if following[1] == "the" else 2)
        return self._tokens[name][0].isupper() and self._entity_at.get(name, "") != parent

    def adjoins(self, parent: str, parent_end: int) -> bool:
        """`the Treaty of 1898`, `the battle in 1942`, `the 1939 invasion`."""
        follows = self.start - parent_end == 1 and self.before(1) in (("of",), ("in",))
        return follows or self._entity_at.get(self.end) == parent

    def event(self, reach: int = _CUE_TOKENS) -> str | None:
        """The nearest word before the value that names an event, unless a year lies between."""
        for token in reversed(self._tokens[max(self._first, self.start - reach) : self.start]):
            word = token.lower()
            # `b.` is "born", but `B.` is an initial.
            if word in EVENT_WORDS and not (len(token) == 2 and token.isupper()):
                return word
            if _is_year(word):
                break
        return None

    @property
    def closes_range(self) -> bool:
        before = self.before(2)
        return len(before) == 2 and before[0].isdigit() and before[1] in _DASHES

    def bracket_relations(
        self, parent: str, parent_end: int, schema: Schema
    ) -> frozenset[str] | None:
        """What a date can be in the brackets after a name: `Ada (1815–1852)`, `Jaws (1975)`."""
        before = self.before(_BRACKET_TOKENS)
        if before.count("(") <= before.count(")"):
            return None
        inside = before[len(before) - before[::-1].index("(") :]
        opening = self.start - len(inside) - 1
        is_lead = parent == self.subject and opening < _LEAD_TOKENS
        follows_name = parent_end <= opening and QUOTES.issuperset(self._tokens[parent_end:opening])
        if self.event(len(inside)):
            return None
        if not (self.in_sentence(parent_end) and (is_lead or follows_name)):
            # Bare dates in brackets are about what stands before them, and nothing else.
            return None if any(word.isalpha() for word in inside) else frozenset()
        has_earlier_date = any(word[:3].isdigit() or word in ("bc", "ad") for word in inside)
        if has_earlier_date and not _DASHES.isdisjoint(inside[-3:]):
            return schema.closings
        opens_range = self.end < self._stop and self._tokens[self.end] in _DASHES
        return schema.openings if opens_range or is_lead or not inside else None


def _is_year(word: str) -> bool:
    return len(word) == 4 and word.isdigit()
