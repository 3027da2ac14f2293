"""The sentence around a date or an amount, and which facts its words point to."""

from bisect import bisect_right
from collections.abc import Iterator

from linked_wikitext.document import Document, Span
from linked_wikitext.matching.cues import CLOSINGS, EVENT_WORDS, OPENINGS
from linked_wikitext.story.local_graph import LocalGraph
from linked_wikitext.text.english import QUOTES, words

NEARBY_TOKENS = 25
_CUE_TOKENS = 14
_BRACKET_TOKENS = 40
_LEAD_TOKENS = 60
_DASHES = words("– — - to")


class Context:
    def __init__(self, document: Document, span: Span) -> None:
        self._tokens = document.tokens
        self.subject = document.id
        self.start, self.end = span
        ends = document.sentence_ends
        index = bisect_right(ends, self.start)
        self._first, self._stop = ends[index - 1] if index else 0, ends[index]

    def parents(self, local: LocalGraph, distant_too: bool) -> Iterator[tuple[str, int]]:
        """The nearby parents, nearest first, and the subject, each with where it was last seen."""
        subject = self.subject
        for parent, end in local.parents(self.start):
            if not distant_too and (end <= self._first or self.start - end > NEARBY_TOKENS):
                break
            subject = None if parent == subject else subject
            yield parent, end
        if subject and (subject_end := local.last_seen(subject, self.start)) is not None:
            yield subject, subject_end

    def in_sentence(self, mention_end: int) -> bool:
        return mention_end > self._first

    def before(self, count: int) -> tuple[str, ...]:
        """The last words of the sentence before the value, in lower case."""
        return tuple(
            map(str.lower, self._tokens[max(self._first, self.start - count) : self.start])
        )

    def around(self, count: int = _CUE_TOKENS) -> set[str]:
        """The words on both sides of the value, in lower case."""
        after = self._tokens[self.end : min(self._stop, self.end + count)]
        return {*self.before(count), *map(str.lower, after)}

    def event(self, reach: int = _CUE_TOKENS) -> str | None:
        """The nearest word before the value that names an event, unless a year lies between."""
        for word in reversed(self.before(reach)):
            if word in EVENT_WORDS:
                return word
            if len(word) == 4 and word.isdigit():
                break
        return None

    @property
    def closes_range(self) -> bool:
        before = self.before(2)
        return len(before) == 2 and before[0].isdigit() and before[1] in _DASHES

    def bracket_relations(self, parent: str, parent_end: int) -> frozenset[str] | None:
        """What a date can be in the brackets after a name: `Ada (1815–1852)`, `Jaws (1975)`."""
        before = self.before(_BRACKET_TOKENS)
        if before.count("(") <= before.count(")") or not self.in_sentence(parent_end):
            return None
        inside = before[len(before) - before[::-1].index("(") :]
        opening = self.start - len(inside) - 1
        is_lead = parent == self.subject and opening < _LEAD_TOKENS
        follows_name = parent_end <= opening and QUOTES.issuperset(self._tokens[parent_end:opening])
        if not (is_lead or follows_name) or self.event(len(inside)):
            return None
        has_earlier_date = any(word[:3].isdigit() or word in ("bc", "ad") for word in inside)
        if has_earlier_date and not _DASHES.isdisjoint(inside[-3:]):
            return CLOSINGS
        opens_range = self.end < self._stop and self._tokens[self.end] in _DASHES
        return OPENINGS if opens_range or is_lead or not inside else None
