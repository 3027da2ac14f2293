"""Where a document has names, judged by capital letters. Whole names only, never a part of one."""

from collections.abc import Iterator

from linked_wikitext.core.document import Document, Span
from linked_wikitext.lang.en.word_lists import (
    CALENDAR_WORDS,
    FUNCTION_WORDS,
    GENERIC_NAME_WORDS,
    IRREGULAR_VERBS,
    NAME_PARTICLES,
    QUOTES,
    TITLES,
)
from linked_wikitext.util.words import words

MAX_PIECES = 4
MAX_NAME_TOKENS = 12

_JOINERS = words("of the and for on upon in & - – 's ’s '") | NAME_PARTICLES
_BINDING_JOINERS = words("of for &")
_OPENING_MARKS = QUOTES | {":"}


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

    _latest: "Capitals | None" = None

    @classmethod
    def of(cls, document: Document) -> "Capitals":
        """The linker and the name matcher ask in turn about one document, and share the answer."""
        latest = cls._latest
        if latest is None or latest._document is not document:
            cls._latest = latest = cls(document)
        return latest

    def __init__(self, document: Document) -> None:
        self._document = document
        self._tokens = tokens = document.tokens
        self._vocabulary = set(tokens)
        self._sentence_starts = {0, *document.sentence_ends}
        self._capitalised = {token for token in self._vocabulary if token[0].isupper()}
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
        return word.istitle() and word.lower() in self._vocabulary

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
        before = start - 1 - (tokens[start - 1] == "the" and start > 1)
        if tokens[before] in _BINDING_JOINERS and before not in self._sentence_starts:
            head = tokens[before - 1]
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
        tokens, end = self._tokens, 0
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
            if start not in self._sentence_starts and not taken[start - 1]:
                start -= _is_ordinal(tokens[start - 1])
            yield start, end + self._is_name_number(end, taken)

    def _inner_words(self, position: int) -> int:
        """How many particles lead on to another capital, as in `Ludwig van Beethoven`."""
        end = position
        while end not in self._sentence_starts and self._tokens[end] in NAME_PARTICLES:
            end += 1
        leads_on = end not in self._sentence_starts and self._tokens[end] in self._capitalised
        return end - position if leads_on else 0

    def _is_name_number(self, position: int, taken: bytearray) -> bool:
        """Whether this is the number of `Apollo 11`, and not a year or the day of a date."""
        if position in self._sentence_starts or taken[position]:
            return False
        number, after = self._tokens[position], self._tokens[position + 1 : position + 2]
        return number.isdigit() and len(number) < 4 and CALENDAR_WORDS.isdisjoint(after)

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
            lower in self._vocabulary or (len(word) > 6 and word.endswith(("ly", "ing", "ed")))
        )

    def _joined(self, end: int, start: int, taken: bytearray) -> bool:
        return (
            0 < start - end <= 2
            and not any(taken[end:start])
            and self._sentence_starts.isdisjoint(range(end, start + 1))
            and _JOINERS.issuperset(self._tokens[end:start])
        )


def after_title(document: Document, span: Span) -> Span | None:
    """The name that follows a rank or an office: `Churchill` in `Prime Minister Churchill`."""
    start, end = span
    for position in reversed(range(start, end - 1)):
        if document.tokens[position] in TITLES:
            return position + 1, end
    return None


def _is_combining_form(token: str) -> bool:
    """`Austro`, `Franco`, `Sino`."""
    return token.istitle() and token.endswith("o")


def _is_ordinal(token: str) -> bool:
    return token[0].isdigit() and token.endswith(("st", "nd", "rd", "th"))
