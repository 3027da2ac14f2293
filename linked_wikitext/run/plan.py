"""A build's time, memory and disk, predicted from two small builds of a sample of its pages."""

import math
import mmap
import shutil
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from linked_wikitext.core.document import RawPage
from linked_wikitext.dataset.manifest import read_manifest
from linked_wikitext.run import pipeline
from linked_wikitext.run.input_sample import SAMPLED_PAGES, SAMPLED_REMOTE_PAGES, sample_input
from linked_wikitext.run.outcome import ANNOTATING, READING, describe, failures
from linked_wikitext.run.recipe.build import Build
from linked_wikitext.run.recipe.definition import LIVE
from linked_wikitext.run.shards import rows
from linked_wikitext.run.shards.executors import Workers
from linked_wikitext.run.shards.job import Job
from linked_wikitext.run.shards.layers import Shard
from linked_wikitext.run.stages.emit import emit
from linked_wikitext.run.stages.fetch import finish_fetch, store_pages
from linked_wikitext.run.stages.selection import select
from linked_wikitext.store.reader import Store, open_store
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.garbage import rare_collections

# `emit` holds ids and counts for each entity of the slice, and as much again in bounded buffers.
_BYTES_FOR_SLICE_ENTITY = 300
_BYTES_OF_EMIT_BUFFERS = 26 << 20
_USUAL_GROWTH = 0.7


class Plan(Struct, frozen=True):
    pages: int
    pages_counted: bool
    """This is false when the number of pages is estimated from the input's beginning."""
    sampled_pages: int
    documents: int
    jobs: int
    cpu_hours: float
    hours: float
    """Wall time, if each job has a core to itself."""
    memory_bytes: int
    """The peak of private memory, over all processes."""
    memory_bytes_per_job: int
    dataset_bytes: int
    disk_bytes: int
    """The dataset and the layers behind it."""
    free_disk_bytes: int


@dataclass(frozen=True)
class _Trial:
    """A finished small build, and the seconds of its parts."""

    build: Build
    documents: int
    storing: float
    extracting: float
    annotating: float
    emitting: float
    memory: int
    slice_entities: int


def plan_build(build: Build, jobs: int) -> Plan:
    """Nothing is written but a temporary folder and, for the live sites, their cache."""
    settings = build.recipe.settings
    pipeline.warn_of_sample(build)
    settings.check_engines()
    job = pipeline.with_knowledge(build, Job.of(settings))
    remote = LIVE in (build.pages, build.recipe.kb)
    slow = remote or any(engine.is_heavy for engine in settings.engines().values())
    clock = time.perf_counter if slow else time.process_time
    idle_memory, start_up = _private_memory(), time.process_time()
    sample = sample_input(build, SAMPLED_REMOTE_PAGES if slow else SAMPLED_PAGES)
    sampled = len(sample.pages)
    if not sampled:
        raise LinkedWikitextError("None of the sampled titles has a page. Check the title lists.")
    with TemporaryDirectory(prefix="linked-wt2-plan-") as scratch, rare_collections():
        # The first build pays for imports and cold caches, so that the second shows the rate.
        parts = (sample.pages[: sampled // 4] or sample.pages, sample.pages[sampled // 4 :])
        sizes = [sum(len(page.content) for page in part) or 1 for part in parts]
        stored = [_store(build, Path(scratch, str(n)), part, clock) for n, part in enumerate(parts)]
        sample.pages.clear()
        del parts
        first, trial = (_try(small, job, seconds, clock) for small, seconds in stored)
        if not trial.documents:
            shards = [Shard(trial.build.work)]
            failure = next(failures(trial.build, shards, READING + ANNOTATING))
            raise LinkedWikitextError(f"The sampled pages cannot be used. {describe(failure)}")

        read = sample.total_bytes / sizes[1]
        usable = sample.total_pages * trial.documents / (sampled - sampled // 4)
        documents = min(usable, len(build.listed)) if build.listed else usable
        annotated = read * documents / usable
        growth = _slice_growth(job, first, trial, sizes[1] / sizes[0], annotated)
        dataset, layers = _disk(trial.build, read, annotated, growth)

    per_byte = (trial.extracting + trial.annotating) / sizes[1]
    warm_up = start_up + max(first.extracting + first.annotating - per_byte * sizes[0], 0)
    fetching = sample.reading_seconds + trial.storing * read
    extracting, annotating = trial.extracting * read, trial.annotating * annotated
    emitting = trial.emitting * growth
    cpu = jobs * warm_up + fetching + extracting + annotating + emitting
    # Live Wikidata answers one request at a time, however many workers ask.
    width = 1 if build.recipe.kb == LIVE else jobs
    wall = warm_up + max(fetching, (fetching + extracting) / jobs) + annotating / width + emitting
    held = _BYTES_FOR_SLICE_ENTITY * trial.slice_entities * growth
    parent = held + min(held, _BYTES_OF_EMIT_BUFFERS) + (idle_memory if jobs > 1 else 0)
    return Plan(
        pages=round(sample.total_pages),
        pages_counted=sample.counted,
        sampled_pages=sampled,
        documents=round(documents),
        jobs=jobs,
        cpu_hours=cpu / 3600,
        hours=wall / 3600,
        memory_bytes=round(jobs * trial.memory + parent),
        memory_bytes_per_job=trial.memory,
        dataset_bytes=round(dataset),
        disk_bytes=round(dataset + layers),
        free_disk_bytes=_free_disk(build.out),
    )


def _store(
    build: Build, out: Path, pages: list[RawPage], clock: Callable[[], float]
) -> tuple[Build, float]:
    small, start = replace(build, out=out, listed=None), clock()
    digests = [shard.require(rows.FETCH).digest for shard in store_pages(small.work, pages, "")]
    finish_fetch(small, "", digests)
    return small, clock() - start


def _try(build: Build, job: Job, storing: float, clock: Callable[[], float]) -> _Trial:
    workers, times = Workers(), [clock()]
    count = Shard(build.work).summary(rows.GATHER).shards
    shards = pipeline.extract(job, (Shard(build.work, n) for n in range(count)), workers)
    select(build, shards)
    times.append(clock())
    job = pipeline.count_anchors(build, job, shards, workers)
    pipeline.annotate(job, shards, workers)
    times.append(clock())
    memory = _private_memory()
    emit(build, job, shards, workers)
    times.append(clock())
    extracting, annotating, emitting = (later - earlier for earlier, later in pairwise(times))
    documents = sum(read_manifest(build.out).documents.values())
    entities = max(open_store(build.out / "kb").entity_count, 1)
    return _Trial(build, documents, storing, extracting, annotating, emitting, memory, entities)


def _slice_growth(job: Job, first: _Trial, trial: _Trial, step: float, scale: float) -> float:
    """Distinct entities grow as a power of the text (Heaps' law), up to the whole store."""
    power = _USUAL_GROWTH
    if step > 2:
        power = min(max(math.log(trial.slice_entities / first.slice_entities, step), 0), 1)
    kb = job.kb()
    limit = kb.entity_count / trial.slice_entities if isinstance(kb, Store) else math.inf
    return min(math.pow(scale, power), limit)


def _disk(trial: Build, read: float, annotated: float, growth: float) -> tuple[float, float]:
    """The bytes of the whole dataset and of its layers, from those of a trial."""
    early = sum(_size((trial.work / layer.name).iterdir()) for layer in READING)
    late = _size(trial.work.rglob("*")) - early
    by_entity = _size([*trial.out.glob("kb/*"), *trial.out.glob("tables/*")])
    records = _size(trial.out.glob("*.jsonl*"))
    return records * annotated + by_entity * growth, early * read + late * annotated


def _size(paths: Iterable[Path]) -> int:
    return sum(path.stat().st_size for path in paths if path.is_file())


def _free_disk(out: Path) -> int:
    return shutil.disk_usage(next(path for path in (out, *out.parents) if path.exists())).free


def _private_memory() -> int:
    """Without Linux's /proc this is the peak of resident memory, mapped files included."""
    if sys.platform == "linux":
        resident, shared = Path("/proc/self/statm").read_text().split()[1:3]
        return (int(resident) - int(shared)) * mmap.PAGESIZE
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
