"""The stages in order. Each does only the shards that lack a receipt with the right key."""

import logging
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from linked_wikitext.dataset.anchor_table import AnchorTable, write_table
from linked_wikitext.dataset.folder import open_anchors
from linked_wikitext.dataset.manifest import ERRORS
from linked_wikitext.inputs.sample import SAMPLE_NOTICE
from linked_wikitext.run.folder import SavedBuild, hold, save_build
from linked_wikitext.run.knowledge_source import open_knowledge
from linked_wikitext.run.outcome import (
    ANNOTATING,
    READING,
    check_failures,
    check_unexpected,
    warn_of_losses,
)
from linked_wikitext.run.recipe.build import Build
from linked_wikitext.run.recipe.definition import LIVE, SAMPLE, TRAIN
from linked_wikitext.run.shards import earlier, rows
from linked_wikitext.run.shards.executors import Workers
from linked_wikitext.run.shards.job import Job
from linked_wikitext.run.shards.layers import AnyLayer, Shard, make_key
from linked_wikitext.run.stages import steps
from linked_wikitext.run.stages.emit import emit
from linked_wikitext.run.stages.fetch import fetch, fetch_key, fetched_shards
from linked_wikitext.run.stages.selection import is_selected, select, selection_key
from linked_wikitext.run.stages.steps import Step, run_steps
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import file_digest
from linked_wikitext.util.garbage import rare_collections
from linked_wikitext.util.progress import track

_log = logging.getLogger(__name__)


def run_build(build: Build, workers: AbstractContextManager[Workers], last: str = "emit") -> None:
    """Bring every stage up to `last` up to date. The settings are checked before any begins."""
    warn_of_sample(build)
    key = fetch_key(build)
    job = Job.of(build.recipe.settings)
    if last not in ("fetch", "extract"):
        job.settings.check_engines()
        job = with_knowledge(build, job)
        if build.recipe.kb != SAMPLE:
            live = build.recipe.kb == LIVE
            _log.info("Facts come from %s.", "live Wikidata" if live else build.recipe.kb)
    with hold(build.out):
        saved = partial(SavedBuild, build.recipe, build.live.as_of)
        save_build(build.out, saved())
        (build.work / ERRORS).unlink(missing_ok=True)
        try:
            shards = fetched_shards(build, key)
            if not (shards and is_chosen(build, job, shards)):
                earlier.set_aside(build.work)
            with workers as started, rare_collections():
                _run_stages(build, job, fetch(build, key), started, last)
        except (LinkedWikitextError, OSError) as error:
            with suppress(OSError):  # The disk may be full.
                save_build(build.out, saved(error=str(error)))
            raise


def discard_live_layers(build: Build) -> None:
    """Discard the layers of live sites, whose keys name the sites and not what they said."""
    stale: list[AnyLayer] = [rows.GATHER, rows.FETCH] if build.pages == LIVE else []
    with hold(build.out):
        if build.recipe.kb == LIVE:
            stale += *ANNOTATING, rows.EMIT
            earlier.forget(build.work)
        else:
            earlier.set_aside(build.work)
        for layer in stale:
            shutil.rmtree(build.work / layer.name, ignore_errors=True)


def make_anchors(build: Build, workers: AbstractContextManager[Workers], path: Path) -> int:
    """Write the anchor table of a build's train pages, and return how many pages were read."""
    job = Job.of(build.recipe.settings)
    with workers as started, rare_collections():
        shards = _read(build, job, fetch(build, fetch_key(build)), started)
        write_anchors(path, job, shards, started)
    warn_of_losses(build, shards, READING)
    check_unexpected(build, shards, READING)
    return sum([*shard.summary(rows.CHOOSE).splits.values()].count("train") for shard in shards)


def is_chosen(build: Build, job: Job, shards: Sequence[Shard]) -> bool:
    """Whether the pages, and the choice among them, are as the layers have them."""
    is_extracted = all(steps.EXTRACT.is_done(job, shard) for shard in shards)
    return is_extracted and is_selected(build, shards, selection_key(build, shards))


def warn_of_sample(build: Build) -> None:
    if build.pages == SAMPLE:
        _log.warning(SAMPLE_NOTICE)
    elif build.recipe.kb == SAMPLE:
        _log.warning("The facts come from the sample, which has only a few of Wikidata's.")


def with_knowledge(build: Build, job: Job) -> Job:
    """Add the knowledge base, and the anchor table if it is a file."""
    source = build.knowledge_source()
    source = source.absolute() if isinstance(source, Path) else source
    job = replace(job, kb_source=source, kb_digest=open_knowledge(source).digest)
    if build.recipe.anchors in (None, TRAIN):
        return job
    table = open_anchors(build.recipe.anchors).path
    return replace(job, anchors=table, anchors_key=file_digest(table))


def with_anchors(build: Build, job: Job, shards: Sequence[Shard]) -> Job:
    """Name the table that these shards give, if the recipe asks for the train split's own."""
    if build.recipe.anchors != TRAIN:
        return job
    key = make_key([steps.ANCHORS.key(job, shard) for shard in shards])
    return replace(job, anchors=build.work / "anchor-table" / f"{key}.sqlite", anchors_key=key)


def extract(job: Job, fetched: Iterable[Shard], workers: Workers) -> list[Shard]:
    shards = _run([steps.EXTRACT], job, fetched, workers)
    return sorted(shards, key=lambda shard: shard.number)


def count_anchors(build: Build, job: Job, shards: Sequence[Shard], workers: Workers) -> Job:
    job = with_anchors(build, job, shards)
    if build.recipe.anchors == TRAIN and job.anchors and not _is_sound(job.anchors):
        shutil.rmtree(build.work / "anchor-table", ignore_errors=True)
        write_anchors(job.anchors, job, shards, workers)
    return job


def write_anchors(path: Path, job: Job, shards: Sequence[Shard], workers: Workers) -> None:
    counted = _tracked("Counting anchors", [steps.ANCHORS], job, shards, workers)
    write_table(path, (page for shard in counted for page in shard.rows(rows.ANCHORS)))


def _is_sound(table: Path) -> bool:
    try:
        AnchorTable(table).check()
    except LinkedWikitextError:
        return False
    return True


def annotate(
    job: Job, shards: Sequence[Shard], workers: Workers, chain: Sequence[Step] = steps.ANNOTATE
) -> None:
    for _ in _tracked("Annotating", chain, job, shards, workers):
        pass


def _run_stages(
    build: Build, job: Job, fetched: Iterable[Shard], workers: Workers, last: str
) -> None:
    if last == "fetch":
        _log.info("Shards fetched: %d.", len(list(fetched)))
        return
    shards = _read(build, job, fetched, workers)
    chain = steps.ANNOTATE[: rows.STAGES.index(last) - rows.STAGES.index("extract")]
    layers = [step.layer for step in chain]
    if chain:
        job = count_anchors(build, job, shards, workers)
        annotate(job, shards, workers, chain)
        check_failures(build, shards, layers)
    if rows.JUDGE in layers:
        earlier.forget(build.work)
    if last == "emit":
        emit(build, job, shards, workers)
    warn_of_losses(build, shards, (*READING, *layers))
    check_unexpected(build, shards, (*READING, *layers))


def _read(build: Build, job: Job, fetched: Iterable[Shard], workers: Workers) -> list[Shard]:
    shards = extract(job, fetched, workers)
    select(build, shards)
    check_failures(build, shards)
    _log.info("Pages extracted: %d.", Shard(build.work).summary(rows.SELECT).kept)
    return shards


def _tracked(
    description: str, chain: Sequence[Step], job: Job, shards: Sequence[Shard], workers: Workers
) -> Iterator[Shard]:
    with track(description, len(shards)) as advance:
        for shard in _run(chain, job, shards, workers):
            advance(1)
            yield shard


def _run(
    chain: Sequence[Step], job: Job, shards: Iterable[Shard], workers: Workers
) -> Iterator[Shard]:
    """Yield every shard, in any order, once these steps are done for it."""
    done: list[Shard] = []

    def tasks() -> Iterator[partial[Shard]]:
        for shard in shards:
            if all(step.is_done(job, shard) for step in chain):
                done.append(shard)
            else:
                yield partial(run_steps, chain, job, shard)

    yield from workers.run(tasks())
    yield from done
