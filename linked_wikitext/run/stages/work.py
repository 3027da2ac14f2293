"""What `extract`, `link`, `coref`, `expand` and `judge` do to a shard, a page at a time."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from linked_wikitext.annotator import DocumentAnnotator, Linked
from linked_wikitext.core.corpus import Annotation, encode_record, to_record
from linked_wikitext.core.document import Cluster, Document, Link, Mention
from linked_wikitext.core.titles import normalise_title
from linked_wikitext.dataset.anchor_table import PageAnchors
from linked_wikitext.dataset.tally import Tally
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.snapshots import envelope_of
from linked_wikitext.lang.en.recognition import other_language
from linked_wikitext.run.shards import rows
from linked_wikitext.run.shards.earlier import Earlier, Place, page_digest
from linked_wikitext.run.shards.job import Job
from linked_wikitext.run.shards.layers import Failure, Layer, Shard, StageName, Writer
from linked_wikitext.util.errors import failing_alone
from linked_wikitext.wikipedia.article import WIKIPEDIA_LICENSE


class PageInBuild(Struct, frozen=True):
    number: int
    origin: str
    split: str
    document: Document
    old_place: Place | None
    mentions: tuple[Mention, ...] = ()
    clusters: tuple[Cluster, ...] = ()
    annotations: tuple[Annotation, ...] = ()
    rejections: dict[str, int] = {}


def extract(
    _job: Job,
    shard: Shard,
    _pages: Iterable[PageInBuild],
    out: Writer[Any, list[rows.Entry]],
    earlier: Earlier,
) -> Iterable[PageInBuild]:
    out.summary = []
    for number, raw in shard.rows(rows.FETCH):
        with _failing_alone(out, "extract", number, raw.origin, raw.name):
            line, digest = envelope_of(raw), page_digest(raw)
            entry = partial(
                rows.Entry, number, raw.origin, raw.name, page_id=line.identifier if line else None
            )
            if line and line.withdrawal and line.is_english:
                title, revision = normalise_title(line.name), line.version.identifier
                out.summary.append(entry(title, revision, True, withdrawal=line.withdrawal))
                continue
            old = earlier.row(rows.EXTRACT, earlier.place_of(digest, raw.origin))
            page = old[1] if old else read_document(raw)
            out.add((number, page))
            from_wiki = page.license == WIKIPEDIA_LICENSE and page.url is not None
            language = other_language(page)
            text = None if page.titled else sha256(" ".join(page.text.split()).encode()).hexdigest()
            out.summary.append(
                entry(page.title, page.revision, from_wiki, language, digest, text_digest=text)
            )
    return ()


def chosen_pages(shard: Shard, earlier: Earlier) -> Iterator[PageInBuild]:
    splits = shard.summary(rows.CHOOSE).splits
    entries = {entry.number: entry for entry in shard.summary(rows.EXTRACT)}
    for number, document in shard.rows(rows.EXTRACT) if splits else ():
        if number in splits:
            entry = entries[number]
            place = earlier.place_of(entry.digest, entry.origin)
            yield PageInBuild(number, entry.origin, splits[number], document, place)


def count_anchors(
    _job: Job,
    _shard: Shard,
    pages: Iterable[PageInBuild],
    out: Writer[Any, None],
    _earlier: Earlier,
) -> Iterable[PageInBuild]:
    for page in pages:
        if page.split == "train":
            out.add(PageAnchors.of(page.document))
    return ()


@dataclass(frozen=True)
class PageStage:
    """A stage that stores one row for each page. The row begins with the page's number."""

    layer: Layer[Any, None]
    compute: Callable[[DocumentAnnotator, PageInBuild], tuple[Any, ...]]
    """This gives the rest of a page's row."""
    apply: Callable[..., PageInBuild]
    """This takes a page and the rest of its row, and gives the page for the next stage."""

    def make(
        self,
        job: Job,
        _shard: Shard,
        pages: Iterable[PageInBuild],
        out: Writer[Any, None],
        earlier: Earlier,
    ) -> Iterator[PageInBuild]:
        annotator, name = job.annotator(), cast(StageName, self.layer.name)
        for page in pages:
            with _failing_alone(out, name, page.number, page.origin, page.document.title):
                old = earlier.row(self.layer, page.old_place)
                fields = old[1:] if old else self.compute(annotator, page)
                out.add((page.number, *fields))
            if page.number not in out.failures:
                yield self.apply(page, *fields)

    def load(self, shard: Shard, pages: Iterable[PageInBuild]) -> Iterator[PageInBuild]:
        remaining = iter(pages)
        for number, *fields in shard.rows(self.layer):
            # The pages that are passed over failed in this stage.
            yield self.apply(next(page for page in remaining if page.number == number), *fields)


def _link(annotator: DocumentAnnotator, page: PageInBuild) -> tuple[Any, ...]:
    document, mentions = annotator.link(page.document)
    return document.id, document.links, mentions


def _with_links(
    page: PageInBuild, id: str | None, links: tuple[Link, ...], mentions: tuple[Mention, ...]
) -> PageInBuild:
    return replace(page, document=replace(page.document, id=id, links=links), mentions=mentions)


def _resolve(annotator: DocumentAnnotator, page: PageInBuild) -> tuple[Any, ...]:
    return (annotator.resolve(Linked(page.document, page.mentions)),)


def _with_clusters(page: PageInBuild, clusters: tuple[Cluster, ...]) -> PageInBuild:
    return replace(page, clusters=clusters)


def _expand(annotator: DocumentAnnotator, page: PageInBuild) -> tuple[Any, ...]:
    found = annotator.expand(Linked(page.document, page.mentions), page.clusters)
    return found.annotations, dict(Counter(each.rule for each in found.rejections))


def _with_annotations(
    page: PageInBuild, annotations: tuple[Annotation, ...], rejections: dict[str, int]
) -> PageInBuild:
    return replace(page, annotations=annotations, rejections=rejections)


LINK = PageStage(rows.LINK, _link, _with_links)
COREF = PageStage(rows.COREF, _resolve, _with_clusters)
EXPAND = PageStage(rows.EXPAND, _expand, _with_annotations)


def judge(
    job: Job,
    _shard: Shard,
    pages: Iterable[PageInBuild],
    out: Writer[Any, dict[str, int]],
    earlier: Earlier,
) -> Iterable[PageInBuild]:
    annotator, content = job.annotator(), rows.Content([], {}, {})
    rejections = Counter[str]()
    for page in pages:
        with _failing_alone(out, "judge", page.number, page.origin, page.document.title):
            record = to_record(page.document, page.annotations)
            old = earlier.row(rows.FACTS, page.old_place)
            record = replace(record, facts=old[1]) if old else annotator.judge(record)
            out.add((page.number, record.facts))
            out.add(encode_record(record), page.split)
        if page.number not in out.failures:
            content.tallies.setdefault(page.split, Tally()).add(record)
            rejections.update(page.rejections)
            content.subjects.extend(filter(None, [record.id]))
    out.add(replace(content, rejections=dict(sorted(rejections.items()))), rows.CONTENT_PART)
    out.summary = {split: tally.documents for split, tally in content.tallies.items()}
    return ()


def _failing_alone(
    writer: Writer[Any, Any], stage: StageName, number: int, origin: str, title: str | None
) -> AbstractContextManager[None]:
    def note(reason: str, expected: bool) -> None:
        writer.failures[number] = Failure(
            stage=stage,
            cause="failed" if expected else "unexpected",
            origin=origin,
            title=title,
            reason=reason,
        )

    return failing_alone(note)
