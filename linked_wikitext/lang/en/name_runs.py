"""Where a document has names, judged by capital letters. Whole names only, never a part of one."""

import re
from collections.abc import Iterator

from linked_wikitext.core.document import Document, Span, per_document
from linked_wikitext.lang.en.word_lists import (
    CALENDAR_WORDS,
    FUNCTION_WORDS,
    GENERATIONS,
    GENERIC_NAME_WORDS,
    IRREGULAR_VERBS,
    NAME_PARTICLES,
    QUOTES,
    SURNAME_PARTICLES,
    TITLES,
    is_content_word,
)
from linked_wikitext.util.words import words

MAX_PIECES = 4
MAX_NAME_TOKENS = 12

_JOINERS = words("of the and for on upon in at & - – 's ’s ' ’ !") | NAME_PARTICLES
_BINDING_JOINERS = words("of for &")
_PARTS_OF_COUNTRIES = words("County District Prefecture Province Region")
_HYPHENED_HEAD = re.compile(r"[ae]l|[0-9]")
_SHORT_AMOUNT = re.compile(r"[0-9.,]+(?:MM|BN|Bn|Mn)")
_OPENING_MARKS = QUOTES | {":", "]"}
"""A footnote's mark may stand before a sentence's first word: `[2] He`."""


NameRun = list[Span]
"""Stretches of capitalised words, joined by small words: `Bank of England and Lloyds`."""


def readings(run: NameRun, index: int) -> list[tuple[int, Span]]:
    """The spans that begin at a run's piece, longest first, each with the next free piece."""
    start, end = run[index]
    found = [(index + 1, run[index])] if end - start <= MAX_NAME_TOKENS else []
    for following, (_, end) in enumerate(run[index + 1 : index + MAX_PIECES], index + 2):
        if end - start <= MAX_NAME_TOKENS:
            found.insert(0, (following, (start, end)))
    return found


class Capitals:
    """What the capital letters of one document mean."""

    def __init__(self, document: Document) -> None:
        self._starts = document.starts
        self._tokens = tokens = document.tokens
        self.vocabulary = set(tokens)
        self._sentence_starts = {0, *document.sentence_ends}
        self._capitalised = {token for token in self.vocabulary if not token.islower()}
        self._capitalised = set(filter(_has_capital, self._capitalised))
        self._positions = document.positions_of(self._capitalised)
        self._names_mid_sentence = {
            tokens[position]
            for position in self._positions
            if position not in self._sentence_starts and tokens[position - 1] not in _OPENING_MARKS
        }

    def opens(self, position: int) -> bool:
        """Whether any word here would have a capital: at the start of a sentence or a quotation."""
        before, after = self._tokens[position - 1], self._tokens[position + 1 : position + 2]
        is_quoted_alone = before in QUOTES and not QUOTES.isdisjoint(after)
        return position in self._sentence_starts or (
            before in _OPENING_MARKS and not is_quoted_alone
        )

    def is_common_word(self, word: str) -> bool:
        """Whether the document also writes this word in lower case."""
        return word.istitle() and word.lower() in self.vocabulary

    def may_be_plain_word(self, span: Span) -> bool:
        """Whether this lone word may owe its capital to its place in the sentence."""
        start, end = span
        word = self._tokens[start]
        return (
            end - start == 1
            and self.opens(start)
            and word.istitle()
            and word not in self._names_mid_sentence
        )

    def runs(self, taken: bytearray) -> Iterator[NameRun]:
        """The runs among the tokens that are not `taken`."""
        pieces: list[Span] = []
        for start, end in self._pieces(taken):
            if pieces and not self._joined(pieces[-1][1], start, taken):
                yield pieces
                pieces = []
            pieces.append((start, end))
        if pieces:
            yield pieces

    def is_bound(self, span: Span) -> bool:
        """Whether the span is only part of a name, as in `Battle of X` or `X River`."""
        start, end = span
        tokens = self._tokens
        if end not in self._sentence_starts and tokens[end] in self._capitalised:
            return tokens[end] not in TITLES and tokens[end] not in CALENDAR_WORDS
        if start in self._sentence_starts:
            return False
        if tokens[start - 1] in "-–" and _is_combining_form(tokens[start - 2]):
            return True
        before = start - 2 if tokens[start - 1] == "the" and start > 1 else start - 1
        if tokens[before] in _BINDING_JOINERS and before not in self._sentence_starts:
            head = tokens[before - 1]
            if head in _PARTS_OF_COUNTRIES and tokens[before - 2] in self._names_mid_sentence:
                return False  # `Guadalajara Province of Spain`
            return tokens[before] == "&" or head in GENERIC_NAME_WORDS or self._is_head(before - 1)
        return False

    def _is_head(self, position: int) -> bool:
        """Whether this is a lone capitalised noun, like the first word of `Siege of X`."""
        word = self._tokens[position]
        return (
            word.istitle()
            and word not in TITLES
            and not self.opens(position)
            and self._tokens[position - 1].lower() == "the"
        )

    def _pieces(self, taken: bytearray) -> Iterator[Span]:
        tokens, end, free_from = self._tokens, 0, 0
        for start in self._positions:
            if start < end or taken[start] or self._is_plain(start):
                continue
            end = start + 1
            while end not in self._sentence_starts and not taken[end]:
                if tokens[end] in self._capitalised and not self._is_month_before_number(end):
                    end += 1
                elif tokens[end] not in NAME_PARTICLES:
                    break
                elif (inner := self._inner_words(end)) and not any(taken[end : end + inner + 1]):
                    end += inner + 1
                else:
                    break
            if end not in self._sentence_starts and not taken[end]:
                end += self._tail(end, taken)
            yield self._with_head(start, free_from, taken), end
            free_from = end

    def _with_head(self, start: int, free_from: int, taken: bytearray) -> int:
        """Where the name starts, with the words in lower case of `van Loon` and `5th Army`."""
        tokens = self._tokens
        while start > free_from and start not in self._sentence_starts and not taken[start - 1]:
            before = tokens[start - 1]
            if before == "-" and start - 1 not in self._sentence_starts:
                if not _HYPHENED_HEAD.fullmatch(tokens[start - 2]) or taken[start - 2]:
                    break
                start -= 2
            elif before in SURNAME_PARTICLES:
                start -= 1
            else:
                is_numbered = _is_ordinal(before) or self._is_coined_with_digits(start - 1)
                return start - 1 if is_numbered else start
        return start

    def _tail(self, position: int, taken: bytearray) -> int:
        """How many tokens end the name, as in `Apollo 11`, `C#` and `Martin Luther King, Jr.`"""
        token, after = self._tokens[position], self._tokens[position + 1 : position + 2]
        if token == ",":
            is_free = position + 1 not in self._sentence_starts and not taken[position + 1]
            return 2 if is_free and after[0] in GENERATIONS else 0
        if token == "#":
            return 1 if self._is_attached(position) else 0
        # A year, or the day of a date, is no part of a name.
        return 1 if token.isdigit() and len(token) < 4 and CALENDAR_WORDS.isdisjoint(after) else 0

    def _is_attached(self, position: int) -> bool:
        """Whether no space stands between this token and the one before it."""
        before = position - 1
        return self._starts[position] == self._starts[before] + len(self._tokens[before])

    def _inner_words(self, position: int) -> int:
        """How many particles lead on to another capital, as in `Ludwig van Beethoven`."""
        end = position
        while end not in self._sentence_starts and self._tokens[end] in NAME_PARTICLES:
            end += 1
        leads_on = end not in self._sentence_starts and self._tokens[end] in self._capitalised
        return end - position if leads_on else 0

    def _is_month_before_number(self, position: int) -> bool:
        after = self._tokens[position + 1 : position + 2]
        return self._tokens[position] in CALENDAR_WORDS and any(word[0].isdigit() for word in after)

    def _is_plain(self, position: int) -> bool:
        """Whether a capitalised word begins no name."""
        word = self._tokens[position]
        after = position + 1
        alone = after in self._sentence_starts or self._tokens[after] not in self._capitalised
        if word in CALENDAR_WORDS or word == "I":
            return alone
        if word[0].isdigit():
            return alone and _SHORT_AMOUNT.fullmatch(word) is not None
        if word == "The" or (not word.istitle() and len(word) > 1):
            return word == "The"
        if not self.opens(position):
            return False
        lower = word.lower()
        if word in GENERIC_NAME_WORDS or word in TITLES:
            return False
        if lower in FUNCTION_WORDS or lower in IRREGULAR_VERBS:
            return True
        return word not in self._names_mid_sentence and (
            lower in self.vocabulary or (len(word) > 6 and word.endswith(("ly", "ing", "ed")))
        )

    def _is_coined_with_digits(self, position: int) -> bool:
        """The two tokens of `3M`, but not in `$3M` or `3M views`."""
        tokens = self._tokens
        number, after = tokens[position], (*tokens[position + 2 : position + 3], ".")[0]
        return (
            number.isdigit()
            and self._is_attached(position + 1)
            and not (position and tokens[position - 1][-1] in "$£€¥")
            and not is_content_word(after)
        )

    def _joined(self, end: int, start: int, taken: bytearray) -> bool:
        return (
            0 < start - end <= (3 if self._tokens[end] == "!" else 2)
            and not any(taken[end:start])
            and self._sentence_starts.isdisjoint(range(end, start + 1))
            and _JOINERS.issuperset(self._tokens[end:start])
        )


capitals_of = per_document(Capitals)


def after_title(document: Document, span: Span) -> Span | None:
    """The name that follows a rank or an office: `Churchill` in `Prime Minister Churchill`."""
    start, end = span
    for position in reversed(range(start, end - 1)):
        if document.tokens[position] in TITLES:
            return position + 1, end
    return None


def _has_capital(token: str) -> bool:
    """`York` has a capital, and so have `eBay`, `3M`, `.NET` and `d'Ivoire`."""
    return token[0].isupper() or (token != token.lower() and "/" not in token)


def _is_combining_form(token: str) -> bool:
    """`Austro`, `Franco` and `Sino` are combining forms."""
    return token.istitle() and token.endswith("o")


def _is_ordinal(token: str) -> bool:
    return token[0].isdigit() and token.endswith(("st", "nd", "rd", "th"))
