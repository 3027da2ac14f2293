"""The 2019 pipeline's intermediate JSONL, through which any outside linker or resolver feeds us."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate

from msgspec import Struct

from linked_wikitext.core.corpus import END, START
from linked_wikitext.core.document import Cluster, Document, Link, OutsideMention, Span
from linked_wikitext.inputs.own_text import (
    UNTITLED,
    check_span,
    checked_links,
    given_id,
    linked_title,
)
from linked_wikitext.lang.en.tokens import tokenize
from linked_wikitext.util.errors import PageError


class _Proposal(Struct):
    start: int
    end: int
    label: str | None
    score: float = 1.0


class TokenisedRecord(Struct):
    """Spans count the tokens of the whole document. Only a cluster's spans include their end."""

    tokens: list[list[str] | str]
    title: str | None = None
    id: str | None = None
    entities: list[tuple[str | None, int, int]] = []
    nel: list[_Proposal] | None = None
    clusters: list[list[Span]] | None = None


class _Renumbering:
    """This maps the record's token numbers to ours, which skip markers and blank tokens."""

    def __init__(self, given: list[str]) -> None:
        self.total = len(given)
        self.kept = [n for n, token in enumerate(given) if _is_word(token)]

    def position(self, number: int) -> int:
        return bisect_left(self.kept, number)

    def span(self, kind: str, start: int, end: int) -> Span | None:
        check_span(kind, start, end, self.total, "tokens")
        first, stop = self.position(start), self.position(end)
        return (first, stop) if first < stop else None


def tokenised_document(record: TokenisedRecord) -> Document:
    """The record's own tokens and sentences. Its text is the tokens with a space between each."""
    given, given_ends = _flatten(record.tokens)
    numbers = _Renumbering(given)
    tokens = tuple(given[number].strip() for number in numbers.kept)
    if not tokens:
        raise PageError("its `tokens` are empty. Give some text, or leave it out.")
    links = tuple(_links(record, numbers))
    inside_links = {inner for link in links for inner in range(link.start + 1, link.end)}
    ends = set(map(numbers.position, given_ends)) - inside_links - {0}
    return Document(
        title=record.title or UNTITLED,
        text=" ".join(tokens),
        tokens=tokens,
        starts=tuple(accumulate((len(token) + 1 for token in tokens[:-1]), initial=0)),
        sentence_ends=tuple(sorted(ends)),
        paragraph_ends=(len(tokens),),
        links=links,
        id=given_id(record.id),
        titled=bool(record.title),
        outside_mentions=None if record.nel is None else _mentions(record.nel, numbers),
        outside_clusters=None if record.clusters is None else _clusters(record.clusters, numbers),
    )


def _is_word(token: str) -> bool:
    return token.strip() not in (START, END) and bool(tokenize(token))


def _flatten(tokens: list[list[str] | str]) -> tuple[list[str], list[int]]:
    """All the tokens, and where sentences end: after an inner list, or at an end marker."""
    flat: list[str] = []
    ends: list[int] = []
    for entry in tokens:
        flat += [entry] if isinstance(entry, str) else entry
        if isinstance(entry, list) or entry == END:
            ends.append(len(flat))
    return flat, [*ends, len(flat)]


def _links(record: TokenisedRecord, numbers: _Renumbering) -> Iterator[Link]:
    given = (Link(start, end, id=item) for item, start, end in record.entities if item)
    for link in checked_links(given, numbers.total, "tokens", record.title or UNTITLED):
        if span := numbers.span("link", link.start, link.end):
            yield Link(*span, id=link.id)


def _mentions(proposals: list[_Proposal], numbers: _Renumbering) -> tuple[OutsideMention, ...]:
    return tuple(
        OutsideMention(*span, linked_title(proposal.label), proposal.score)
        for proposal in sorted(proposals, key=lambda proposal: (proposal.start, proposal.end))
        if (span := numbers.span("`nel` span", proposal.start, proposal.end)) and proposal.label
    )


def _clusters(clusters: list[list[Span]], numbers: _Renumbering) -> tuple[Cluster, ...]:
    renumbered = (
        {span for start, last in cluster if (span := numbers.span("cluster span", start, last + 1))}
        for cluster in clusters
    )
    return tuple(tuple(sorted(spans)) for spans in renumbered if spans)
