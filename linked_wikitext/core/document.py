"""A page on its way to the corpus. Every span is half-open and counts tokens, without markers."""

import re
from bisect import bisect_left
from collections.abc import Callable, Container, Iterator
from itertools import compress, count, pairwise
from typing import Any, Literal, TypeVar
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

Result = TypeVar("Result")
Span = tuple[int, int]
Source = Literal["WIKI", "NEL", "COREF", "KG"]

_INVISIBLE = re.compile("[\u00ad\u200b\u200c\u200d\u2060\ufeff](?=\\w)")
"""A soft hyphen, or a character with no width, inside a word or before it."""


class ScoredCluster(Struct, frozen=True, gc=False):
    """What a resolver gives when it knows how sure it is that each span belongs."""

    spans: tuple[Span, ...]
    scores: tuple[float, ...]


Cluster = tuple[Span, ...] | ScoredCluster


class RawPage(Struct, frozen=True):
    """One input as it was found: a file, an archive member, a line of JSON or a site's reply."""

    origin: str
    """Messages name this origin. It is relative to the input, so that builds are portable."""
    kind: Literal["html", "json", "text", "markdown"]
    content: bytes
    name: str | None = None
    """The title that it was filed or requested under, which may be a redirect."""
    refusal: str | None = None
    """Why the content was not read, when it was past a limit or is no page."""


class Link(Struct, frozen=True, array_like=True, gc=False):
    """An editor's link. It has a title, an id or both."""

    start: int
    end: int
    title: str | None = None
    id: str | None = None


class Mention(Struct, frozen=True, array_like=True, gc=False):
    """A proposal that a span names something, with who made it and how sure they were."""

    start: int
    end: int
    id: str | None
    """The id is None for a name that is known to belong to something outside the graph."""
    source: Source
    proposer: str
    score: float = 1.0


class OutsideMention(Struct, frozen=True, array_like=True, gc=False):
    """A mention from the user's own linker, by article title."""

    start: int
    end: int
    title: str
    score: float


class Section(Struct, frozen=True, gc=False):
    """The prose under a heading, with that of its subsections. The heading is not in the text."""

    level: int
    """The level is as in HTML: 2 for a section, 3 for a subsection, and so on."""
    heading: str
    span: Span


class Document(Struct, frozen=True, dict=True):
    """Prose in tokens, sentences and paragraphs, with what its editors marked."""

    title: str
    text: str
    tokens: tuple[str, ...]
    starts: tuple[int, ...]
    """Each token's character position: `text[start : start + len(token)] == token`."""
    sentence_ends: tuple[int, ...]
    """The ends rise to `len(tokens)`. No sentence is empty, and none ends inside a link."""
    paragraph_ends: tuple[int, ...]
    """The paragraph ends are a subset of `sentence_ends`, with the same last element."""
    links: tuple[Link, ...] = ()
    """The links are in order, and never overlap."""
    bold: tuple[Span, ...] = ()
    """The subject's names, as the lead sets them in bold."""
    sections: tuple[Section, ...] = ()
    """The sections are in the order of their headings. Each is a run of whole paragraphs."""
    id: str | None = None
    url: str | None = None
    revision: int | None = None
    license: str | None = None
    titled: bool = True
    """This is false when the title is only a file name or a line number, and names no subject."""
    outside_mentions: tuple[OutsideMention, ...] | None = None
    """When given, these stand in for our linker."""
    outside_clusters: tuple[Cluster, ...] | None = None
    """When given, these stand in for our coreference resolver."""

    def sentences(self) -> Iterator[Span]:
        return pairwise((0, *self.sentence_ends))

    def visible(self) -> "Document":
        """The same tokens as a reader sees them. Spans hold for both, but characters do not."""
        hidden = [] if self.text.isascii() else [m.start() for m in _INVISIBLE.finditer(self.text)]
        if not hidden:
            return self
        text = _INVISIBLE.sub("", self.text)
        ends = (start + len(token) for start, token in zip(self.starts, self.tokens, strict=True))
        spans = [
            (start - bisect_left(hidden, start), end - bisect_left(hidden, end))
            for start, end in zip(self.starts, ends, strict=True)
        ]
        tokens = (
            text[start:end] or old for (start, end), old in zip(spans, self.tokens, strict=True)
        )
        return replace(self, text=text, tokens=tuple(tokens), starts=tuple(s for s, _ in spans))

    def positions_of(self, words: Container[str]) -> list[int]:
        """Where any of these tokens stand."""
        return list(compress(count(), map(words.__contains__, self.tokens)))

    def text_of(self, start: int, end: int) -> str:
        """The original characters under a token span."""
        return self.text[self.starts[start] : self.starts[end - 1] + len(self.tokens[end - 1])]

    def name_of(self, start: int, end: int) -> str:
        """A span as Wikidata would spell it, whatever the line breaks, spaces and accent forms."""
        name = self.tokens[start]
        if end - start > 1:
            name = self.text[self.starts[start] : self.starts[end - 1]] + self.tokens[end - 1]
            name = " ".join(name.split())
        return name if name.isascii() else normalize("NFC", name)


def per_document(derive: Callable[[Document], Result]) -> Callable[[Document], Result]:
    """Keep a function's answer in the document, so that every stage shares it."""

    def remembered(document: Document) -> Result:
        memos: dict[Any, Result] = vars(document)
        if derive not in memos:
            memos[derive] = derive(document)
        return memos[derive]

    return remembered


class Rejection(Struct, frozen=True, array_like=True, gc=False):
    """A proposal that was dropped, and the rule that dropped it."""

    mention: Mention
    rule: str
    fact: tuple[str, str] | None = None
    """For a date or a quantity, the (relation, parent) that it was taken for."""
