"""The dates and amounts of a document, with the tokens that they cover."""

from collections.abc import Iterator
from itertools import chain

from linked_wikitext.core.document import Document, Span
from linked_wikitext.core.spans import token_span
from linked_wikitext.lang.en.dates import find_dates
from linked_wikitext.lang.en.quantities import find_quantities
from linked_wikitext.lang.written import WrittenDate, WrittenQuantity
from linked_wikitext.util.words import words

_BEFORE_YEARS_ONLY = words("in In since Since until Until during During ( – -")


def written_values(document: Document) -> Iterator[tuple[Span, WrittenDate | WrittenQuantity]]:
    """Dates, then amounts. `1500 km` is no year, `in 1500` no amount, and `1500` may be either."""
    text, tokens = document.text, document.tokens
    quantities = {quantity.start: quantity for quantity in find_quantities(text)}
    in_dates: set[int] = set()
    for date in find_dates(text):
        rival = quantities.get(date.start)
        if rival and rival.unit and token_span(document, rival.start, rival.end):
            continue
        if span := token_span(document, date.start, date.end):
            start, end = span
            if end - start > 1 or (start and tokens[start - 1] in _BEFORE_YEARS_ONLY):
                in_dates.update(document.starts[start:end])
            yield span, date
    for start, quantity in quantities.items():
        if start not in in_dates and (span := token_span(document, start, quantity.end)):
            yield span, quantity


def sole_value(text: str) -> WrittenDate | WrittenQuantity | None:
    found: Iterator[WrittenDate | WrittenQuantity]
    found = chain(find_dates(text), find_quantities(text))
    return next((each for each in found if (each.start, each.end) == (0, len(text))), None)
