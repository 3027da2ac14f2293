"""Which entities the last words of a text name. Nothing after those words is read."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, takewhile
from typing import Literal, NamedTuple

from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS
from linked_wikitext.mentions.nationalities import COUNTRY_OF

WORD = re.compile(r"[^\W_]+|[^\w\s]|\n")
LONGEST_NAME = 12
"""A name has at most this many words and punctuation marks."""
NAMESAKES = 6

_MOST_LOWER_CASE, _LONGEST_RUN = 3, 6
_INSIDE_A_RUN = frozenset(".\"“”'’-")


class TrailingName(NamedTuple):
    entities: tuple[str, ...]
    """The entities of this name come best known first."""
    words: tuple[str, ...]
    length: int
    """The name covers this many of the last words, and may skip some, such as a middle name."""
    source: Literal["index", "edge", "user"] = "index"


def trailing_name(
    kb: KnowledgeBase, words: Sequence[str], opens_text: bool, admits: Callable[[str], bool]
) -> TrailingName | None:
    """Find the longest name that ends the words. `opens_text` says that none came before."""
    phrases = [*_endings(words, opens_text), *_abridgements(words)]
    found = kb.candidates(" ".join(phrase) for phrase, _ in phrases)
    for phrase, length in sorted(phrases, key=lambda each: (-len(each[0]), each[1])):
        if entities := tuple(filter(admits, found.get(" ".join(phrase), ()))):
            return TrailingName(entities[:NAMESAKES], phrase, length)
    return None


def _endings(words: Sequence[str], opens_text: bool) -> Iterator[tuple[tuple[str, ...], int]]:
    lower_case = 0
    for first in reversed(range(len(words))):
        word, phrase = words[first], tuple(words[first:])
        lower_case = lower_case + 1 if word.islower() else 0
        if lower_case > _MOST_LOWER_CASE or word == "\n":
            return
        opens = opens_text and first == 0
        is_common = len(word) < 2 or word.lower() in FUNCTION_WORDS or word in COUNTRY_OF
        is_name = word[0].isupper() or (word[0].isdigit() and len(phrase) > 1)
        if (is_name or opens) and not (len(phrase) == 1 and is_common):
            yield phrase, len(phrase)


def _abridgements(words: Sequence[str]) -> Iterator[tuple[tuple[str, ...], int]]:
    """`Thomas Leo McCarey` may be known by any two of its words, or with an initial."""
    run = list(takewhile(lambda w: w[0].isupper() or w in _INSIDE_A_RUN, reversed(words)))[::-1]
    parts = [word for word in run if len(word) > 1]
    if 2 <= len(parts) <= _LONGEST_RUN:
        shorter = [*combinations(parts, 2), (parts[0], parts[1][0], parts[-1])]
        shorter.append((*(part[0] for part in parts[:-1]), parts[-1]))
        yield from ((phrase, len(run)) for phrase in shorter[: None if len(parts) > 2 else 1])
