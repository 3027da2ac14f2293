"""What `extract`, `link`, `coref`, `expand` and `judge` do to a shard, a page at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from hashlib import sha256
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from linked_wikitext.annotator import Linked
from linked_wikitext.core.corpus import Annotation, encode_record, to_record
from linked_wikitext.core.document import Cluster, Document, Mention
from linked_wikitext.core.titles import normalise_title
from linked_wikitext.dataset.anchor_table import PageAnchors
from linked_wikitext.dataset.tally import Tally
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.snapshots import envelope_of
from linked_wikitext.lang.en.recognition import other_language
from linked_wikitext.run.shards import rows
from linked_wikitext.run.shards.earlier import Earlier, Place, page_digest
from linked_wikitext.run.shards.job import Job
from linked_wikitext.run.shards.layers import Failure, PageStage, Shard, Writer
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


def link(
    job: Job,
    _shard: Shard,
    pages: Iterable[PageInBuild],
    out: Writer[rows.LinkedRow, None],
    earlier: Earlier,
) -> Iterator[PageInBuild]:
    annotator = job.annotator()
    for page in pages:
        with _failing_alone(out, "link", page.number, page.origin, page.document.title):
            if old := earlier.row(rows.LINK, page.old_place):
                document = replace(page.document, id=old.id, links=old.links)
                mentions = old.mentions
            else:
                document, mentions = annotator.link(page.document)
            out.add(rows.LinkedRow(page.number, document.id, document.links, mentions))
        if page.number not in out.failures:
            yield replace(page, document=document, mentions=mentions)


def with_stored_links(shard: Shard, pages: Iterable[PageInBuild]) -> Iterator[PageInBuild]:
    remaining = iter(pages)
    for linked in shard.rows(rows.LINK):
        page = _skip_to(linked.number, remaining)
        document = replace(page.document, id=linked.id, links=linked.links)
        yield replace(page, document=document, mentions=linked.mentions)


def coref(
    job: Job, _shard: Shard, pages: Iterable[PageInBuild], out: Writer[Any, None], earlier: Earlier
) -> Iterator[PageInBuild]:
    annotator = job.annotator()
    for page in pages:
        with _failing_alone(out, "coref", page.number, page.origin, page.document.title):
            old = earlier.row(rows.COREF, page.old_place)
            clusters = old[1] if old else annotator.resolve(Linked(page.document, page.mentions))
            out.add((page.number, clusters))
        if page.number not in out.failures:
            yield replace(page, clusters=clusters)


def with_stored_clusters(shard: Shard, pages: Iterable[PageInBuild]) -> Iterator[PageInBuild]:
    remaining = iter(pages)
    for number, clusters in shard.rows(rows.COREF):
        yield replace(_skip_to(number, remaining), clusters=clusters)


def expand(
    job: Job,
    _shard: Shard,
    pages: Iterable[PageInBuild],
    out: Writer[Any, dict[str, int]],
    earlier: Earlier,
) -> Iterator[PageInBuild]:
    annotator, rejections = job.annotator(), Counter[str]()
    for page in pages:
        with _failing_alone(out, "expand", page.number, page.origin, page.document.title):
            if old := earlier.row(rows.EXPAND, page.old_place):
                _, annotations, rules = old
            else:
                expansion = annotator.expand(Linked(page.document, page.mentions), page.clusters)
                annotations = expansion.annotations
                rules = dict(Counter(rejection.rule for rejection in expansion.rejections))
            out.add((page.number, annotations, rules))
        if page.number not in out.failures:
            rejections.update(rules)
            yield replace(page, annotations=annotations)
    out.summary = dict(sorted(rejections.items()))


def with_stored_annotations(shard: Shard, pages: Iterable[PageInBuild]) -> Iterator[PageInBuild]:
    remaining = iter(pages)
    for number, annotations, _ in shard.rows(rows.EXPAND):
        yield replace(_skip_to(number, remaining), annotations=annotations)


def judge(
    job: Job,
    _shard: Shard,
    pages: Iterable[PageInBuild],
    out: Writer[Any, dict[str, int]],
    earlier: Earlier,
) -> Iterable[PageInBuild]:
    annotator, content = job.annotator(), rows.Content([], {})
    for page in pages:
        with _failing_alone(out, "judge", page.number, page.origin, page.document.title):
            record = to_record(page.document, page.annotations)
            old = earlier.row(rows.FACTS, page.old_place)
            record = replace(record, facts=old[1]) if old else annotator.judge(record)
            out.add((page.number, record.facts))
            out.add(encode_record(record), page.split)
        if page.number not in out.failures:
            content.tallies.setdefault(page.split, Tally()).add(record)
            content.subjects.extend(filter(None, [record.id]))
    out.add(content, rows.CONTENT_PART)
    out.summary = {split: tally.documents for split, tally in content.tallies.items()}
    return ()


def _skip_to(number: int, pages: Iterator[PageInBuild]) -> PageInBuild:
    """The pages that are passed over failed in the stored stage."""
    return next(page for page in pages if page.number == number)


def _failing_alone(
    writer: Writer[Any, Any], stage: PageStage, number: int, origin: str, title: str | None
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
