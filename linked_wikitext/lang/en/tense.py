"""Whether a sentence is about the past, as far as its words show."""

import re
from functools import lru_cache

_FORMER = re.compile(r"\b(?:former(?:ly)?|previous(?:ly)?|used to|once|ex|until|earlier)\b", re.I)
_PRESENT = re.compile(r"\b(?:is|are|has|have|does|do|now|current(?:ly)?|today|present)\b", re.I)
_PAST = re.compile(r"\b(?:was|were|had|did)\b|(?<!, )\b[a-z]{3,}ed\b")


@lru_cache(1 << 10)
def is_about_the_past(sentence: str) -> bool:
    return bool(
        _FORMER.search(sentence) or (_PAST.search(sentence) and not _PRESENT.search(sentence))
    )
