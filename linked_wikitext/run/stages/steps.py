"""What each layer depends on, and how a shard is brought up to date. No executor is known here."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from itertools import dropwhile
from operator import attrgetter
from typing import Any

from linked_wikitext.run.shards import rows
from linked_wikitext.run.shards.earlier import Earlier
from linked_wikitext.run.shards.job import Job
from linked_wikitext.run.shards.layers import AnyLayer, Shard, Writer, make_key
from linked_wikitext.run.stages import work as stages
from linked_wikitext.run.stages.work import PageInBuild
from linked_wikitext.util.garbage import rare_collections

# A Dask worker may have several threads, and they would share one store and its caches.
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True, kw_only=True)
class Step:
    layer: AnyLayer
    inputs: tuple[AnyLayer, ...]
    versions: tuple[str, ...]
    parameters: tuple[str, ...] = ()
    """The attributes of a job that the output depends on."""
    make: Callable[
        [Job, Shard, Iterable[PageInBuild], Writer[Any, Any], Earlier], Iterable[PageInBuild]
    ]
    load: Callable[[Shard, Iterable[PageInBuild]], Iterable[PageInBuild]] | None = None
    """This reads the stored layer, and passes on to the next step what `make` would have."""

    def key(self, job: Job, shard: Shard) -> str:
        versions = [job.versions[name] for name in self.versions]
        parameters = [attrgetter(name)(job) for name in self.parameters]
        digests = [shard.require(layer).digest for layer in self.inputs]
        return make_key(self.layer.name, versions, parameters, digests)

    def is_done(self, job: Job, shard: Shard) -> bool:
        """Ask only once the steps before this one are done."""
        return shard.has(self.layer, self.key(job, shard))


EXTRACT = Step(layer=rows.EXTRACT, inputs=(rows.FETCH,), versions=("extract",), make=stages.extract)
ANCHORS = Step(
    layer=rows.ANCHORS,
    inputs=(rows.EXTRACT, rows.CHOOSE),
    versions=("linked-wt2",),
    make=stages.count_anchors,
)
LINK = Step(
    layer=rows.LINK,
    inputs=(rows.EXTRACT, rows.CHOOSE),
    versions=("link",),
    parameters=("settings.linker", "kb_digest", "anchors_key"),
    make=stages.LINK.make,
    load=stages.LINK.load,
)
COREF = Step(
    layer=rows.COREF,
    inputs=(rows.EXTRACT, rows.LINK),
    versions=("coref",),
    parameters=("settings.coref", "kb_digest"),
    make=stages.COREF.make,
    load=stages.COREF.load,
)
EXPAND = Step(
    layer=rows.EXPAND,
    inputs=(rows.EXTRACT, rows.LINK, rows.COREF),
    versions=("expand", "record"),
    parameters=("settings.threshold", "settings.window", "settings.max_incoming", "kb_digest"),
    make=stages.EXPAND.make,
    load=stages.EXPAND.load,
)
JUDGE = Step(
    layer=rows.JUDGE,
    inputs=(rows.EXTRACT, rows.CHOOSE, rows.LINK, rows.EXPAND),
    versions=("judge", "record", "linked-wt2"),
    parameters=("settings.judge", "settings.fact_threshold", "kb_digest"),
    make=stages.judge,
)
ANNOTATE = (LINK, COREF, EXPAND, JUDGE)


def run_steps(steps: Sequence[Step], job: Job, shard: Shard) -> Shard:
    """Redo the first stale step and those after it, in one pass that decodes each page once."""
    job.check_versions()
    with _ONE_AT_A_TIME, rare_collections(), ExitStack() as layers:
        earlier = layers.enter_context(
            closing(Earlier(shard.work, partial(_is_current, steps, job)))
        )
        stale = list(dropwhile(lambda step: step.is_done(job, shard), steps))
        # The earliest layer closes first, since the next one's key needs its digest.
        writers = {
            step: layers.enter_context(shard.write(step.layer, partial(step.key, job, shard)))
            for step in reversed(stale)
        }
        pages: Iterable[PageInBuild] = stages.chosen_pages(shard, earlier)
        for step in steps if stale else ():
            if step in writers:
                pages = step.make(job, shard, pages, writers[step], earlier)
            elif step.load:
                pages = step.load(shard, pages)
        deque(pages, maxlen=0)
    return shard


def _is_current(steps: Sequence[Step], job: Job, shard: Shard, layer: str) -> bool:
    last = [step.layer.name for step in steps].index(layer)
    return all(step.is_done(job, shard) for step in steps[: last + 1])
