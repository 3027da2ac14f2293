"""Just enough syntax for coreference, from word lists and word endings."""

from collections.abc import Sequence

from linked_wikitext.core.document import Span
from linked_wikitext.lang.en.word_lists import (
    ADVERBS,
    ARTICLES,
    AUXILIARIES,
    CONJUNCTIONS,
    FUNCTION_WORDS,
    POSSESSIVES,
    PREPOSITIONS,
    PRONOUNS,
    QUOTES,
    TITLES,
    looks_like_verb,
)
from linked_wikitext.util.words import words

_LONGEST_OPENING = 100
_CLAUSE_OPENERS = CONJUNCTIONS | ADVERBS | words(", ; : after before as until since")
_BEFORE_NAME = TITLES | QUOTES | words("the The")
_BEFORE_VERB = QUOTES | ADVERBS
_RESTRICTING = ARTICLES | words("of - that which")
_EMPTY_IT_WORDS = words("""
    apparent appear appeared appears argued assumed believed clear common customary decided
    difficult easy estimated evident hard hoped important impossible likely necessary obvious
    possible rumoured seem seemed seems suggested thought unclear unknown unlikely until
""")


def leads_clause(tokens: Sequence[str], span: Span, sentence: Span) -> bool:
    """Whether the span stands where the subject of a clause does."""
    (start, end), (first, stop) = span, sentence
    while start > first and tokens[start - 1] in _BEFORE_NAME:
        start -= 1
    while end < stop and tokens[end] in _BEFORE_VERB:
        end += 1
    after = tokens[end] if end < stop else "."
    if start == first:
        is_modifier = after[0].isalpha() and after not in FUNCTION_WORDS and not _is_verb(after)
        return not is_modifier or tokens[start].lower() in PRONOUNS
    if not _is_verb(after):
        return False
    before = tokens[start - 1].lower()
    is_object = before in PREPOSITIONS or looks_like_verb(before)
    return before in _CLAUSE_OPENERS or not is_object


def opens_main_clause(tokens: Sequence[str], position: int, first: int) -> bool:
    """Whether only a phrase such as `In 1990,` precedes a word in its sentence."""
    length = position - first
    if length > _LONGEST_OPENING or (length > 4 and tokens[position - 1] != ","):
        return False
    return not any(map(looks_like_verb, tokens[first + 1 : position]))


def is_bare_nominal(tokens: Sequence[str], position: int, sentence: Span) -> bool:
    """`the city` in `the city grew`, but not in `the city council` or `the city of York`."""
    first, stop = sentence
    after = tokens[position + 2] if position + 2 < stop else "."
    is_predicate = position > first and tokens[position - 1] in ("is", "was")
    if position + 2 > stop or is_predicate or after in _RESTRICTING:
        return False
    return (
        after in POSSESSIVES
        or after in FUNCTION_WORDS
        or (not after[0].isalnum() and after not in QUOTES)
        or looks_like_verb(after)
        or (position == first and _is_verb(after))
    )


def is_empty_it(tokens: Sequence[str], position: int, stop: int) -> bool:
    """Whether this is an `it` that refers to nothing: `it is clear that`."""
    rest = tokens[position : min(position + 5, stop)]
    takes_clause = len(rest) > 1 and rest[1] in AUXILIARIES and "that" in rest
    return rest[0].lower() == "it" and (takes_clause or not _EMPTY_IT_WORDS.isdisjoint(rest[1:4]))


def _is_verb(word: str) -> bool:
    """After a name, a lower-case word in -s or -ly is nearly always a verb or leads to one."""
    could_be = word.isalpha() and word.islower() and word not in FUNCTION_WORDS
    return looks_like_verb(word) or (could_be and word.endswith(("s", "ly")))
