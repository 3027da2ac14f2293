"""From the character positions that patterns find to the tokens that annotations need."""

from bisect import bisect_left

from linked_wikitext.core.document import Document, Span


def token_span(document: Document, start: int, end: int) -> Span | None:
    """The tokens that cover exactly these characters, if there are such."""
    starts = document.starts
    first, stop = bisect_left(starts, start), bisect_left(starts, end)
    aligned = (
        first < stop
        and starts[first] == start
        and starts[stop - 1] + len(document.tokens[stop - 1]) == end
    )
    return (first, stop) if aligned else None


def tokens_touching(document: Document, start: int, end: int) -> Span:
    """The tokens that hold any of these characters."""
    return max(bisect_left(document.starts, start + 1) - 1, 0), bisect_left(document.starts, end)
