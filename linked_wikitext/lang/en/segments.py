"""Text with marked characters becomes a document of tokens, sentences and paragraphs."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain

from linked_wikitext.core.document import Document, Link, Span
from linked_wikitext.lang.en.sentences import sentence_breaks
from linked_wikitext.lang.en.tokens import locate_tokens


def segment(
    title: str,
    text: str,
    *,
    paragraph_ends: Sequence[int],
    line_ends: Sequence[int] = (),
    links: Sequence[Link] = (),
    bold: Sequence[Span] = (),
) -> Document:
    """Every position given counts characters. The links are in order and do not overlap."""
    breaks = list(sentence_breaks(text))
    link_spans = [(link.start, link.end) for link in links]
    # A sentence's stop is no part of its last word in "World War I.", though it is in "the U.S."
    stops = [
        end - 1
        for end in (*breaks, *paragraph_ends)
        if text[end - 1 : end] == "." and not text[end - 3 : end - 2].strip(" -\r\n")
    ]
    tokens, starts = locate_tokens(text, chain(stops, *link_spans, *bold))

    def in_tokens(start: int, end: int) -> Span:
        return bisect_left(starts, start), bisect_left(starts, end)

    token_links = [
        Link(*span, link.title, link.id)
        for link in links
        if (span := in_tokens(link.start, link.end))[0] < span[1]
    ]
    token_bold = [span for chars in bold if (span := in_tokens(*chars))[0] < span[1]]
    no_end = {0}
    for start, end in (*((link.start, link.end) for link in token_links), *token_bold):
        no_end.update(range(start + 1, end))
    paragraphs = {bisect_left(starts, end) for end in (*paragraph_ends, len(text))} - no_end
    sentences = {bisect_left(starts, end) for end in (*breaks, *line_ends)} - no_end
    return Document(
        title=title,
        text=text,
        tokens=tuple(tokens),
        starts=tuple(starts),
        sentence_ends=tuple(sorted(sentences | paragraphs)),
        paragraph_ends=tuple(sorted(paragraphs)),
        links=tuple(token_links),
        bold=tuple(token_bold),
    )
