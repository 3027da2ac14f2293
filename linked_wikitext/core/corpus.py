"""The corpus record: writing ours, and reading it and the three layouts of 2019."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from operator import add, attrgetter
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from linked_wikitext.core.document import Document, Section, Source, Span
from linked_wikitext.core.formats import RECORD
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import read_lines
from linked_wikitext.util.stored import UNREADABLE

START = "@@START@@"
END = "@@END@@"
UNKNOWN = "@@UNKNOWN@@"
SPLITS = ("train", "valid", "test")
SPLIT_FILE = re.compile(rf"({'|'.join(SPLITS)})(-[0-9]+)?\.jsonl(\.(?:gz|bz2|xz|zst))?")


class Annotation(Struct, frozen=True, gc=False):
    """A mention in the corpus. Each position of `relation` and `parent_id` is one explanation."""

    span: Span
    id: str
    source: Source
    relation: tuple[str, ...]
    parent_id: tuple[str, ...]
    score: float | None = None
    """This says how sure the linker or the resolver was. Other sources give no score."""

    @property
    def explanations(self) -> list[tuple[str, str]]:
        """The (relation, parent id) pairs."""
        return list(zip(self.relation, self.parent_id, strict=True))


class Fact(Struct, frozen=True, gc=False):
    """An edge of the graph that the text states, in the graph's own direction."""

    subject: str
    relation: str
    object: str
    subject_span: Span
    object_span: Span
    """Each span is an annotation's. An end that the sentence implies has its last mention's."""
    score: float
    """The judge's probability that the text states it."""

    @property
    def spans(self) -> tuple[Span, Span]:
        """The later of the two lies in the sentence that states the fact."""
        return self.subject_span, self.object_span


class UnresolvedLink(Struct, frozen=True, gc=False):
    """An editor's link that led to no item."""

    span: Span
    title: str


class Record(Struct, frozen=True, kw_only=True):
    """One annotated document. Spans count the markers; the 2019 files have no text or offsets."""

    title: str = ""
    id: str | None = None
    url: str | None = None
    revision: int | None = None
    license: str | None = None
    text: str | None = None
    tokens: tuple[str, ...]
    offsets: tuple[Span, ...] | None = None
    annotations: tuple[Annotation, ...] = ()
    facts: tuple[Fact, ...] = ()
    sections: tuple[Section, ...] = ()
    unresolved_links: tuple[UnresolvedLink, ...] = ()
    link_count: int | None = None
    resolved_link_count: int | None = None
    version: int = RECORD.version

    def sentence_ends(self) -> list[int]:
        """Where each end marker stands."""
        ends = [-1]
        with suppress(ValueError):
            while True:
                ends.append(self.tokens.index(END, ends[-1] + 1))
        return ends[1:]

    def to_dict(self) -> dict[str, Any]:
        """Return the record as plain values, with the keys that it has in JSON."""
        fields: dict[str, Any] = msgspec.to_builtins(self)
        return fields

    def text_of(self, span: Span) -> str:
        """The words under a span, as they were written when the record knows that."""
        start, end = span
        if self.text is None or self.offsets is None:
            return " ".join(self.tokens[start:end])
        return self.text[self.offsets[start][0] : self.offsets[end - 1][1]]


_Spanned = TypeVar("_Spanned", Annotation, Section, UnresolvedLink)


class _NestedRecord(Struct):
    tokens: tuple[tuple[str, ...], ...]
    title: str = ""
    annotations: tuple[Annotation, ...] = ()


class _Version(Struct):
    version: int = 1


def to_record(document: Document, annotations: Iterable[Annotation]) -> Record:
    """Add the markers to a document, and move its annotations, which are in order, past them."""
    tokens, offsets = [START], [(0, 0)]
    starts = document.starts
    spans = list(zip(starts, map(add, starts, map(len, document.tokens)), strict=True))
    for first, stop in document.sentences():
        tokens += (*document.tokens[first:stop], END)
        offsets += spans[first:stop]
        offsets.append((spans[stop - 1][1],) * 2)
    ends = document.sentence_ends
    unresolved = [
        UnresolvedLink((link.start, link.end), link.title or "")
        for link in document.links
        if link.id is None
    ]
    return Record(
        title=document.title,
        id=document.id,
        url=document.url,
        revision=document.revision,
        license=document.license,
        text=document.text,
        tokens=tuple(tokens),
        offsets=tuple(offsets),
        annotations=_past_markers(annotations, ends),
        sections=tuple(  # Each takes in its last end marker, so that it holds whole sentences.
            replace(each, span=(each.span[0], each.span[1] + 1))
            for each in _past_markers(document.sections, ends)
        ),
        unresolved_links=_past_markers(unresolved, ends),
        link_count=len(document.links),
        resolved_link_count=len(document.links) - len(unresolved),
    )


def _past_markers(
    spanned: Iterable[_Spanned], sentence_ends: tuple[int, ...], first: int = 0
) -> tuple[_Spanned, ...]:
    """Shift spans whose first word is number `first` to where the flat layout has them."""
    moved = []
    for each in spanned:
        start, last = each.span[0] - first, each.span[1] - 1 - first
        span = (
            start + 1 + bisect_right(sentence_ends, start),
            last + 2 + bisect_right(sentence_ends, last),
        )
        moved.append(replace(each, span=span))
    return tuple(moved)


def encode_record(record: Record) -> bytes:
    """One line of JSONL."""
    return msgspec.json.encode(record) + b"\n"


def read_records(path: Path) -> Iterator[Record]:
    """The records of one file, in the flat layout, one at a time."""
    for number, line in read_lines(path):
        try:
            RECORD.check(msgspec.json.decode(line, type=_Version).version, f"{path}, line {number}")
            record = _decode(line)
            _check(record)
        except UNREADABLE as error:
            raise LinkedWikitextError(
                f"{path}, line {number} is no corpus record: {error}. {RECORD.remedy}"
            ) from error
        yield record


def _decode(line: str) -> Record:
    try:
        return msgspec.json.decode(line, type=Record)
    except msgspec.ValidationError as error:
        if "$.tokens[0]" not in str(error):
            raise
    return _flatten(msgspec.json.decode(line, type=_NestedRecord))


def _flatten(nested: _NestedRecord) -> Record:
    tokens = [START]
    ends: list[int] = []
    for sentence in nested.tokens:
        if sentence not in ((), (START,), (END,)):
            tokens += (*sentence, END)
            ends.append(len(tokens) - len(ends) - 2)
    first = int(nested.tokens[0] == (START,))
    annotations = _past_markers(nested.annotations, tuple(ends), first)
    return Record(title=nested.title, tokens=tuple(tokens), annotations=annotations)


def _check(record: Record) -> None:
    if record.offsets is not None and len(record.offsets) != len(record.tokens):
        raise ValueError("`offsets` and `tokens` differ in length")
    spans = map(
        attrgetter("span"), (*record.annotations, *record.sections, *record.unresolved_links)
    )
    for start, end in chain(spans, *(fact.spans for fact in record.facts)):
        if not 0 <= start < end <= len(record.tokens):
            raise ValueError(f"the span [{start}, {end}] is empty or lies outside its tokens")
    for each in record.annotations:
        if not 0 < len(each.relation) == len(each.parent_id):
            raise ValueError(
                f"the span {list(each.span)} needs one `parent_id` for each `relation`"
            )
