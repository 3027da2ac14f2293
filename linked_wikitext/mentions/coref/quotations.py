"""Who says `I` in a quotation."""

from collections.abc import Iterator, Sequence

from linked_wikitext.core.document import Document, Span
from linked_wikitext.lang.en.word_lists import SPEAKING_VERBS
from linked_wikitext.mentions.coref.named import Named
from linked_wikitext.mentions.coref.referents import Referent
from linked_wikitext.mentions.coref.salience import Sighting
from linked_wikitext.util.words import words

_MARKS = words('" “ ”')
_SPEAKING = SPEAKING_VERBS | {":"}
_FIRST_PERSON = words("I me my My myself")
_LONGEST_QUOTATION = 150
_SPEAKING_REACH = 4


class Quotations:
    def __init__(self, document: Document) -> None:
        self._document, self._tokens = document, document.tokens
        self._paragraph_starts = {0, *document.paragraph_ends}

    def around(self, position: int) -> Span | None:
        """The places of the two marks, if the last one before this opens a quotation."""
        text, starts, tokens = self._document.text, self._document.starts, self._tokens
        for opening in range(position - 1, max(position - _LONGEST_QUOTATION, 0) - 1, -1):
            if tokens[opening] in _MARKS:
                if text[starts[opening] + 1].isspace() or tokens[opening + 1] in ".,;:)":
                    return None
                later = range(position, min(position + _LONGEST_QUOTATION, len(tokens)))
                return opening, next((n for n in later if tokens[n] in _MARKS), position)
            if opening in self._paragraph_starts:
                break
        return None

    def features(self, quotation: Span, seen: Sequence[Sighting]) -> Iterator[str]:
        spans = [each.span for each in seen]
        if inside := [self._tokens[start] for start, _ in spans if start > quotation[0]]:
            is_speaker = _FIRST_PERSON.issuperset(inside)
            yield "was `I` in this quotation" if is_speaker else "is spoken of in this quotation"
        if any(self._speaks(span) for span in spans if span[0] < quotation[0]):
            yield "is said to speak, before the quotation"

    def speaker_after(self, quotation: Span, named: Named) -> Referent | None:
        """`"…," Smith said` and `"…," said Smith`."""
        for start in range(quotation[1] + 1, quotation[1] + _SPEAKING_REACH):
            if start in named:
                referent, end = named[start]
                is_speaker = self._speaks((start, end)) or self._tokens[start - 1] in _SPEAKING
                return referent if is_speaker else None
        return None

    def _speaks(self, span: Span) -> bool:
        return not _SPEAKING.isdisjoint(self._tokens[span[1] : span[1] + _SPEAKING_REACH])
