"""The limit on combining marks. Unicode normalisation takes time with the square of their run."""

import re
from unicodedata import category

from linked_wikitext.util.errors import PageError

MAX_MARKS = 1000

_SYMBOL = r"[^\x00-\u02ff\w\s]"
_LONG_RUN = re.compile(rf"{_SYMBOL}(?<!{_SYMBOL}{{2}}){_SYMBOL}{{{MAX_MARKS},}}+")


def check_marks(text: str) -> None:
    for run in () if len(text) <= MAX_MARKS or text.isascii() else _LONG_RUN.finditer(text):
        if sum(category(each)[0] == "M" for each in run[0]) > MAX_MARKS:
            word = text[max(run.start() - 20, 0) : run.start()]
            raise PageError(
                f"more than {MAX_MARKS:,} combining marks follow {word!r}, which is the limit. "
                "Remove them."
            )
