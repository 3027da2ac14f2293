"""A paragraph as one string, in which marks stand where links and bold type start and end.

The marks are lone surrogates, which no decoded page can hold. They move with the text while it
is tidied, so no position needs correcting.
"""

import re
from typing import NamedTuple

LINK, END_LINK, BOLD, END_BOLD = "\ud800", "\ud801", "\ud802", "\ud803"
HOLE = "\ud804"
"""Where a pronunciation was, so that its label and its punctuation can follow it."""
TIGHT = "\ud805"
"""This mark goes before a superscript or a subscript, which no space precedes."""

OPENING = LINK + BOLD
CLOSING = END_LINK + END_BOLD
MARKS = OPENING + CLOSING
ANY_MARK = re.compile(f"([{MARKS}])")

FORMULA = "⟨formula⟩"
"""The one token that stands for a formula within a sentence."""


class Marked(NamedTuple):
    text: str
    targets: list[str]
    """The title of each link, in order."""
