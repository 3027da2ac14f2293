"""The `emit` stage: the dataset folder, made aside and moved in only when it is whole."""

import logging
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from linked_wikitext.core.corpus import SPLITS
from linked_wikitext.core.formats import DATASET
from linked_wikitext.core.graph import Graph
from linked_wikitext.dataset.anchor_table import ANCHORS_FILE
from linked_wikitext.dataset.manifest import ERRORS, REVISIONS, FileEntry, describe_file
from linked_wikitext.dataset.tables import ENTITIES, RELATIONS, entity_rows, relation_rows
from linked_wikitext.dataset.tally import Tally
from linked_wikitext.reports.card.page import write_card
from linked_wikitext.reports.credit import credit_for
from linked_wikitext.run.folder import files_in, publish
from linked_wikitext.run.outcome import ANNOTATING, READING, encode_lines, failures, stage_counts
from linked_wikitext.run.recipe.build import Build
from linked_wikitext.run.recipe.definition import LIVE
from linked_wikitext.run.shards import rows
from linked_wikitext.run.shards.executors import Workers
from linked_wikitext.run.shards.job import Job
from linked_wikitext.run.shards.layers import Shard, make_key
from linked_wikitext.run.stages.provenance import provenance
from linked_wikitext.run.stages.split_files import plan_files
from linked_wikitext.store.mentioned import write_mentioned
from linked_wikitext.store.reader import Store, open_store
from linked_wikitext.store.slice import write_slice
from linked_wikitext.util.files import write_atomically
from linked_wikitext.util.progress import track

EMIT_VERSION = 4

_log = logging.getLogger(__name__)


def emit_key(build: Build, job: Job, shards: Sequence[Shard]) -> str:
    digests = [shard.require(layer).digest for shard in shards for layer in READING + ANNOTATING]
    selection = Shard(build.work).require(rows.SELECT).digest
    return make_key(
        EMIT_VERSION,
        provenance(build, job),
        build.recipe.output,
        job.anchors_key,
        credit_for(job.kb()),
        digests,
        selection,
    )


def is_emitted(build: Build, key: str) -> bool:
    """Whether the folder holds this key's files, as they were published."""
    whole = Shard(build.work)
    return whole.has(rows.EMIT, key) and all(
        (build.out / name).is_file() and _stamp(build.out / name) == stamp
        for name, stamp in whole.summary(rows.EMIT).items()
    )


def emit(build: Build, job: Job, shards: Sequence[Shard], workers: Workers) -> None:
    key = emit_key(build, job, shards)
    if is_emitted(build, key):
        return
    staged = build.work / "staged"
    shutil.rmtree(staged, ignore_errors=True)
    staged.mkdir()
    try:
        _assemble(build, job, shards, workers, staged)
        with Shard(build.work).write(rows.EMIT, key) as writer:
            writer.summary = {name: _stamp(path) for name, path in files_in(staged)}
        publish(staged, build.out)
    finally:
        shutil.rmtree(staged, ignore_errors=True)


def _assemble(
    build: Build, job: Job, shards: Sequence[Shard], workers: Workers, folder: Path
) -> None:
    summaries = [(shard, shard.summary(rows.JUDGE)) for shard in shards]
    counts = {
        split: [(shard, summary.get(split, 0)) for shard, summary in summaries] for split in SPLITS
    }
    output = build.recipe.output
    split_files = [file for s in SPLITS for file in plan_files(folder, s, counts[s], output)]
    with track("Writing the dataset", len(split_files) + 1) as advance:
        written = [workers.start(file.write) for file in split_files]
        tallies, subjects, rejections = _gather_content(shards)
        mentioned = chain(subjects, *(each.mentions for each in tallies.values()))
        _write_graph(job, mentioned, folder / "kb")
        kb = open_store(folder / "kb")  # It has every name, and the live site is not asked again.
        lists: dict[str, Iterator[object]] = {
            ERRORS: failures(build, shards, READING + ANNOTATING),
            REVISIONS: (row for shard in shards for row in shard.rows(rows.CHOOSE)),
            ENTITIES: entity_rows(tallies.values(), subjects, kb),
            RELATIONS: relation_rows(tallies.values(), kb),
        }
        files = {name: _write_lines(folder / name, lines) for name, lines in lists.items()}
        files |= {f"kb/{name}": describe_file(path) for name, path in files_in(folder / "kb")}
        if job.anchors:
            files[ANCHORS_FILE] = describe_file(shutil.copyfile(job.anchors, folder / ANCHORS_FILE))
        advance(1)
        for wait in written:
            files.update([wait()])
            advance(1)
    documents = {split: tally.documents for split, tally in tallies.items()}
    manifest = provenance(build, job)
    live_pages = replace(manifest.pages, digest=files[REVISIONS].sha256)
    manifest = replace(
        manifest,
        pages=live_pages if build.pages == LIVE else manifest.pages,
        documents=documents,
        stages=stage_counts(build, shards, sum(documents.values())),
        rejections=dict(sorted(rejections.items())),
        files=dict(sorted(files.items())),
    )
    DATASET.save(folder, manifest)
    write_card(folder, tallies)
    links = sum(tally.links for tally in tallies.values())
    if links and not any(tally.resolved_links for tally in tallies.values()):
        _log.warning("The knowledge base knows none of the %d links' targets. Check --kb.", links)


def _write_graph(job: Job, mentioned: Iterable[str], path: Path) -> None:
    kb = job.kb()
    if not (isinstance(kb, Store) and kb.schema.is_own):
        write_slice(Graph(kb, job.settings.max_incoming), mentioned, path)
        return
    counts = write_mentioned(kb, mentioned, path)
    _log.info(
        f"The dataset copies what its texts mention of your graph: {counts['entities']:,} "
        f"entities' names, {counts['edges']:,} edges and {counts['values']:,} values."
    )


def _gather_content(shards: Sequence[Shard]) -> tuple[dict[str, Tally], list[str], Counter[str]]:
    tallies, subjects = {split: Tally() for split in SPLITS}, []
    rejections = Counter[str]()
    for shard in shards:
        for content in shard.rows(rows.CONTENT, rows.CONTENT_PART):
            subjects += content.subjects
            rejections.update(content.rejections)
            for split, tally in content.tallies.items():
                tallies[split].merge(tally)
    return tallies, subjects, rejections


def _write_lines(path: Path, lines: Iterator[object]) -> FileEntry:
    with write_atomically(path) as stream:
        stream.writelines(encode_lines(lines))
    return describe_file(path)


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns
