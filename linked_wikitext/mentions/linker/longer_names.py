"""Whether a name of the graph is only a part of the name that a text writes."""

import re

from linked_wikitext.core.document import Document, Span
from linked_wikitext.lang.en.name_runs import capitals_of
from linked_wikitext.lang.en.word_lists import (
    CALENDAR_WORDS,
    FUNCTION_WORDS,
    GENERATIONS,
    TITLE_MODIFIERS,
    TITLES,
)
from linked_wikitext.lang.units import UNIT_BY_SPELLING
from linked_wikitext.mentions.nationalities import COUNTRIES, COUNTRY_OF
from linked_wikitext.mentions.vocabulary import person_nouns, word_classes
from linked_wikitext.util.words import words

_SEQUEL = re.compile(r"[1-9][0-9]?|I[IVX]|III|VI{1,3}")
_AFTER_COUNTS = CALENDAR_WORDS | words("""
    - – : / % and or to times points goals per million billion mg ml
    years months weeks days hours minutes
""")
_BESIDE_NAMES = TITLES | TITLE_MODIFIERS | CALENDAR_WORDS | GENERATIONS | words("CEO CFO CTO I The")


def has_number(document: Document, span: Span) -> bool:
    """`Shrek` in `Shrek 2`, but not in `beat Bayern 2-0` or `Velcorin 20 mg`."""
    start, end = span
    number, after = (*document.tokens[end : end + 2], "", "")[:2]
    return (
        not document.tokens[start].islower()
        and _SEQUEL.fullmatch(number) is not None
        and not capitals_of(document).opens(end)
        and after not in _AFTER_COUNTS
        and not _is_unit(after)
    )


def _is_unit(word: str) -> bool:
    """A unit is in our table, or is a symbol that is no English word, such as `mmol`."""
    is_symbol = word.islower() and len(word) < 5 and word not in word_classes().common
    return word not in FUNCTION_WORDS and (word in UNIT_BY_SPELLING or is_symbol)


def is_in_longer_name(document: Document, span: Span, taken: bytearray) -> bool:
    """`Kennedy` is a part in `Paul Kennedy`, but not after `President` or beside a known name."""
    (start, end), tokens, capitals = span, document.tokens, capitals_of(document)

    def continues(position: int) -> bool:
        word = tokens[position]
        is_apart = word in _BESIDE_NAMES or word in COUNTRY_OF or word.lower() in person_nouns()
        return word.istitle() and not (is_apart or taken[position] or capitals.opens(position))

    if tokens[start].islower():
        return False
    is_after_name = not capitals.opens(start) and continues(start - 1)
    return (
        (is_after_name and tokens[start - 1] not in COUNTRIES)
        or (end < len(tokens) and continues(end))
        or has_number(document, span)
    )
