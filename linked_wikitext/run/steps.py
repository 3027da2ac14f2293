"""The work that is done a shard at a time. It knows nothing of executors."""

import gc
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from linked_wikitext.corpus import encode_record, to_record
from linked_wikitext.document import Cluster, Document, Mention
from linked_wikitext.errors import LinkedWikitextError, PageError
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.mentions.anchors import anchor_pairs
from linked_wikitext.mentions.find import find_clusters, find_mentions
from linked_wikitext.mentions.links import resolve_links
from linked_wikitext.reports.tally import Tally
from linked_wikitext.run import rows
from linked_wikitext.run.anchor_table import open_table, table_path
from linked_wikitext.run.job import Job
from linked_wikitext.run.layers import AnyLayer, Failure, PageStage, Shard, Writer, make_key
from linked_wikitext.story.expand import expand

# A Dask worker may have several threads, and they would share one store and its caches.
_ONE_AT_A_TIME = threading.Lock()
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


@dataclass(frozen=True)
class Step:
    layer: AnyLayer
    inputs: tuple[AnyLayer, ...]
    versions: tuple[str, ...]
    parameters: tuple[str, ...]
    """The attributes of a job that the output depends on."""
    run: Callable[[Job, Shard, Writer[Any, Any]], None]

    def key(self, job: Job, shard: Shard) -> str:
        digests = [shard.require(layer).digest for layer in self.inputs]
        versions = [job.versions[name] for name in self.versions]
        parameters = [attrgetter(name)(job) for name in self.parameters]
        return make_key(self.layer.name, versions, parameters, digests)

    def is_done(self, job: Job, shard: Shard) -> bool:
        """Ask only once the steps before this one are done."""
        return shard.has(self.layer, self.key(job, shard))


@contextmanager
def rare_collections() -> Iterator[None]:
    """Pages make many objects and few cycles: the default collector took an eighth of the time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, *thresholds[1:])
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def run_steps(steps: Sequence[Step], job: Job, shard: Shard) -> Shard:
    """Bring a shard's layers up to date, in order."""
    job.check_versions()
    with _ONE_AT_A_TIME, rare_collections():
        for step in steps:
            if not shard.has(step.layer, key := step.key(job, shard)):
                with shard.write(step.layer, key) as writer:
                    step.run(job, shard, writer)
    return shard


@contextmanager
def _page(
    writer: Writer[Any, Any], stage: PageStage, number: int, origin: str, title: str | None
) -> Iterator[None]:
    """Record what goes wrong with this page alone. A fault of the set-up stops the build."""
    try:
        yield
    except PageError as error:
        reason = str(error)
    except (LinkedWikitextError, OSError, MemoryError, ImportError):
        raise
    except Exception as error:
        reason = f"{type(error).__name__}: {error}"
    else:
        return
    reason = reason.encode(errors="backslashreplace").decode()
    writer.failures[number] = Failure(stage=stage, origin=origin, title=title, reason=reason)


def _extract(job: Job, shard: Shard, out: Writer[tuple[int, Document], list[rows.Entry]]) -> None:
    out.summary = []
    for number, raw in shard.rows(rows.FETCH):
        with _page(out, "extract", number, raw.origin, raw.name):
            page = read_document(raw)
            out.add((number, page))
            from_wiki = page.titled and (page.revision or page.url) is not None
            entry = rows.Entry(number, raw.origin, raw.name, page.title, page.revision, from_wiki)
            out.summary.append(entry)


def _count_anchors(job: Job, shard: Shard, out: Writer[list[tuple[str, str, int]], None]) -> None:
    splits = shard.summary(rows.CHOOSE).splits
    counts: Counter[tuple[str, str]] = Counter()
    for number, document in shard.rows(rows.EXTRACT):
        if splits.get(number) == "train":
            counts.update(set(anchor_pairs(document)))
    out.add(sorted((name, target, count) for (name, target), count in counts.items()))


def _link(job: Job, shard: Shard, out: Writer[rows.Linked, None]) -> None:
    kb, chosen, origins = job.kb(), shard.summary(rows.CHOOSE).splits, _origins(shard)
    key = job.anchors_key
    with open_table(table_path(shard.work, key)) if key else nullcontext() as anchors:
        for number, document in shard.rows(rows.EXTRACT):
            if number in chosen:
                with _page(out, "link", number, origins[number], document.title):
                    resolved = resolve_links(document, kb)
                    mentions = find_mentions(resolved, kb, job.settings.linker, anchors)
                    out.add(rows.Linked(number, resolved.id, resolved.links, mentions))


def _coref(job: Job, shard: Shard, out: Writer[tuple[int, tuple[Cluster, ...]], None]) -> None:
    kb, origins = job.kb(), _origins(shard)
    for number, document, mentions in _linked_documents(shard):
        with _page(out, "coref", number, origins[number], document.title):
            out.add((number, find_clusters(document, mentions, kb, job.settings.coref)))


def _expand(job: Job, shard: Shard, out: Writer[Any, rows.Expanded]) -> None:
    kb, splits, origins = job.kb(), shard.summary(rows.CHOOSE).splits, _origins(shard)
    clusters = dict(shard.rows(rows.COREF))
    documents, rejections = Counter[str](), Counter[str]()
    subjects = []
    tallies = {split: Tally() for split in splits.values()}
    for number, document, mentions in _linked_documents(shard):
        if number not in clusters:
            continue
        with _page(out, "expand", number, origins[number], document.title):
            story = expand(document, mentions, clusters[number], kb, job.settings)
            record, split = to_record(document, story.annotations), splits[number]
            out.add(encode_record(record), split)
            documents[split] += 1
            tallies[split].add(record)
            rejections.update(rejection.rule for rejection in story.rejections)
            if record.id:
                subjects.append(record.id)
    out.add(rows.Content(subjects, tallies), rows.CONTENT_PART)
    out.summary = rows.Expanded(dict(documents), dict(sorted(rejections.items())))


def _origins(shard: Shard) -> dict[int, str]:
    return {entry.number: entry.origin for entry in shard.summary(rows.EXTRACT)}


def _linked_documents(shard: Shard) -> Iterator[tuple[int, Document, tuple[Mention, ...]]]:
    documents = shard.rows(rows.EXTRACT)
    for linked in shard.rows(rows.LINK):
        document = next(document for number, document in documents if number == linked.number)
        yield linked.number, replace(document, id=linked.id, links=linked.links), linked.mentions


EXTRACT = Step(rows.EXTRACT, (rows.FETCH,), ("extract",), (), _extract)
ANCHORS = Step(rows.ANCHORS, (rows.EXTRACT, rows.CHOOSE), ("link",), (), _count_anchors)
LINK = Step(
    rows.LINK,
    (rows.EXTRACT, rows.CHOOSE),
    ("link",),
    ("settings.linker", "kb_digest", "anchors_key"),
    _link,
)
COREF = Step(
    rows.COREF, (rows.EXTRACT, rows.LINK), ("coref",), ("settings.coref", "kb_digest"), _coref
)
EXPAND = Step(
    rows.EXPAND,
    (rows.EXTRACT, rows.CHOOSE, rows.LINK, rows.COREF),
    ("expand", "record", "linked-wt2"),
    ("settings", "kb_digest"),
    _expand,
)
ANNOTATE = (LINK, COREF, EXPAND)
