"""A language, as the code outside the rule-based annotators sees it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from linked_wikitext.core.document import Document, Span
from linked_wikitext.lang.en.recognition import other_language
from linked_wikitext.lang.en.segments import segment
from linked_wikitext.lang.en.sentences import layout_breaks
from linked_wikitext.lang.en.tokens import tokenize
from linked_wikitext.lang.en.values import sole_value, written_values
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS
from linked_wikitext.lang.written import WrittenDate, WrittenQuantity


@dataclass(frozen=True)
class Language:
    code: str
    tokenize: Callable[[str], list[str]]
    layout_breaks: Callable[[str], tuple[list[int], list[int]]]
    """Where the lines and the paragraphs of plain text end."""
    segment: Callable[..., Document]
    """From a text and its marked characters to tokens, sentences and paragraphs."""
    values: Callable[[Document], Iterable[tuple[Span, WrittenDate | WrittenQuantity]]]
    sole_value: Callable[[str], WrittenDate | WrittenQuantity | None]
    """The date or the amount that is the whole of a short text."""
    other_language: Callable[[Document], str | None]
    """The code of the language that a document seems to be in, if that is not this one."""
    function_words: frozenset[str]


ENGLISH = Language(
    "en",
    tokenize,
    layout_breaks,
    segment,
    written_values,
    sole_value,
    other_language,
    FUNCTION_WORDS,
)
