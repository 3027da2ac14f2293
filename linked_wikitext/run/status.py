"""What a build has done, what it would do again, and what failed. Nothing is written."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from linked_wikitext.core.formats import DATASET
from linked_wikitext.dataset.manifest import MANIFEST
from linked_wikitext.run.folder import load_build
from linked_wikitext.run.outcome import ANNOTATING
from linked_wikitext.run.pipeline import with_anchors, with_knowledge
from linked_wikitext.run.recipe.build import Build
from linked_wikitext.run.recipe.definition import LIVE
from linked_wikitext.run.shards import rows
from linked_wikitext.run.shards.earlier import extracted_pages, identity, page_digest
from linked_wikitext.run.shards.job import Job
from linked_wikitext.run.shards.layers import AnyLayer, Shard
from linked_wikitext.run.stages import steps
from linked_wikitext.run.stages.emit import emit_key, is_emitted
from linked_wikitext.run.stages.fetch import fetch_key, fetched_shards, shard_keys
from linked_wikitext.run.stages.selection import is_selected, selection_key
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.progress import track


class StageStatus(Struct, frozen=True):
    """The first three count shards, of which `emit` has one. The last counts pages."""

    done: int
    stale: int
    """Made from other inputs or settings, or after a stage that has to run again."""
    missing: int
    failed_pages: int


class PageChanges(Struct, frozen=True):
    """How the input differs from the last build's."""

    unchanged: int
    new: int
    """An edited page is one that is new and one that is gone."""
    gone: int


class Status(Struct, frozen=True):
    state: Literal["finished", "running", "failed", "stale", "unfinished"]
    stages: dict[str, StageStatus]
    error: str | None
    """What stopped the last build, or would stop the next."""
    pages: PageChanges | None = None


def build_status(build: Build) -> Status:
    saved = load_build(build.out)
    survey = _Survey(build)
    error = saved.error if saved else None
    try:
        survey.walk()
    except LinkedWikitextError as obstacle:
        error = error or str(obstacle)
    stages = survey.stages()
    if DATASET.is_locked(build.out):
        return Status("running", stages, None)
    if stages["emit"].done:
        return Status("finished", stages, None)
    if saved and saved.error:
        return Status("failed", stages, error)
    is_stale = any(stage.stale for stage in stages.values())
    changes = _page_changes(build) if stages["fetch"].stale and not error else None
    return Status("stale" if is_stale else "unfinished", stages, error, changes)


def _page_changes(build: Build) -> PageChanges | None:
    if build.pages == LIVE or Path(build.pages).is_fifo():
        return None
    known = Counter(identity(entry) for _, entry in extracted_pages(build.work) if entry.digest)
    met, new = Counter[tuple[bytes, str]](), 0
    with track("Comparing pages") as advance:
        for page in build.local_pages():
            digest = page_digest(page)
            if found := {(digest, ""), (digest, page.origin)} & known.keys():
                met.update(found)
            else:
                new += 1
            advance(1)
    return PageChanges(met.total(), new, (known - met).total())


class _Survey:
    """A survey follows the stages for as long as each one's keys can be known."""

    def __init__(self, build: Build) -> None:
        self._build = build
        self._shards = _shards_on_disk(build.work)
        self._done: dict[str, list[Shard]] = {stage: [] for stage in rows.STAGES}

    def walk(self) -> None:
        build, job = self._build, Job.of(self._build.recipe.settings)
        key = fetch_key(build)
        keys = shard_keys(build, key, len(self._shards))
        whole = fetched_shards(build, key)
        shards = self._shards = whole or [Shard(build.work, n) for n in range(len(keys))]
        fetched = self._keep("fetch", shards, lambda s: s.has(rows.FETCH, keys[s.number]))
        extracted = self._keep("extract", fetched, lambda s: steps.EXTRACT.is_done(job, s))
        if extracted != whole or not is_selected(build, shards, selection_key(build, shards)):
            return
        job = with_anchors(build, with_knowledge(build, job), shards)
        linked = self._keep("link", shards, lambda s: steps.LINK.is_done(job, s))
        resolved = self._keep("coref", linked, lambda s: steps.COREF.is_done(job, s))
        expanded = self._keep("expand", resolved, lambda s: steps.EXPAND.is_done(job, s))
        judged = self._keep("judge", expanded, lambda s: steps.JUDGE.is_done(job, s))
        if judged == shards and is_emitted(build, emit_key(build, job, shards)):
            self._done["emit"] = [Shard(build.work)]

    def stages(self) -> dict[str, StageStatus]:
        layers: Sequence[AnyLayer] = (rows.FETCH, rows.EXTRACT, *ANNOTATING)
        stages = {layer.name: self._stage(layer) for layer in layers}
        done = len(self._done["emit"])
        stale = int(not done and (self._build.out / MANIFEST).is_file())
        return stages | {"emit": StageStatus(done, stale, 1 - done - stale, 0)}

    def _keep(
        self, stage: str, shards: Sequence[Shard], is_done: Callable[[Shard], bool]
    ) -> list[Shard]:
        self._done[stage] = list(filter(is_done, shards))
        return self._done[stage]

    def _stage(self, layer: AnyLayer) -> StageStatus:
        done = set(self._done[layer.name])
        stale = missing = failed = 0
        for shard in self._shards:
            if (receipt := shard.receipt(layer)) is None:
                missing += 1
            elif shard in done:
                failed += len(receipt.failures)
            else:
                stale += 1
                failed += receipt.passing_failures
        return StageStatus(len(self._shards) - stale - missing, stale, missing, failed)


def _shards_on_disk(work: Path) -> list[Shard]:
    stems = [path.stem for path in (work / rows.FETCH.name).glob("*.receipt")]
    count = max((int(stem) + 1 for stem in stems if stem.isdecimal()), default=1)
    return [Shard(work, number) for number in range(count)]
