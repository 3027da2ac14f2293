"""Whether a sentence is about the past, as far as its words show."""

import re

_FORMER = re.compile(r"\b(?:former(?:ly)?|previous(?:ly)?|used to|once|ex|until|earlier)\b", re.I)
_PRESENT = re.compile(r"\b(?:is|are|has|have|does|do|now|current(?:ly)?|today|present)\b", re.I)
_PAST = re.compile(r"\b(?:was|were|had|did)\b|(?<!, )\b[a-z]{3,}ed\b")


def says_former(sentence: str) -> bool:
    return _FORMER.search(sentence) is not None


def is_past_tense(sentence: str) -> bool:
    return _PAST.search(sentence) is not None and _PRESENT.search(sentence) is None
