"""The part of the manifest that says where a dataset came from and how to make it again."""

import os
import shlex
from dataclasses import asdict
from pathlib import Path
from typing import Literal

from msgspec import structs

from linked_wikitext.dataset.anchor_table import ANCHORS_FILE
from linked_wikitext.dataset.manifest import (
    REVISIONS,
    KbSource,
    Manifest,
    PagesSource,
    SplitsSource,
)
from linked_wikitext.run.recipe.build import Build
from linked_wikitext.run.recipe.definition import (
    LIVE,
    SAMPLE,
    TRAIN,
    Recipe,
    builtin_recipes,
    load_recipe,
)
from linked_wikitext.run.shards.job import Job
from linked_wikitext.run.shards.layers import Shard, make_key
from linked_wikitext.run.shards.rows import GATHER
from linked_wikitext.store.reader import Store


def provenance(build: Build, job: Job) -> Manifest:
    """A manifest with no counts or files. The live site's digest is added with the revisions."""
    return Manifest(
        recipe=build.recipe.name,
        command=_command(build),
        sample=build.pages == SAMPLE,
        language="en",
        pages=_pages(build),
        splits=_splits(build),
        kb=_kb(build, job),
        settings=job.settings,
        versions=job.versions,
    )


def _pages(build: Build) -> PagesSource:
    if build.pages == LIVE:
        return PagesSource("live")
    digest = Shard(build.work).summary(GATHER).digest
    if build.pages == SAMPLE:
        return PagesSource("sample", digest=digest)
    return PagesSource("files", Path(os.path.normpath(build.pages)).name, digest)


def _splits(build: Build) -> SplitsSource:
    if build.listed is not None:
        return SplitsSource("lists", make_key(list(build.listed.items())))
    if build.recipe.held_out is not None:
        return SplitsSource("hash", shares=structs.asdict(build.recipe.held_out))
    return SplitsSource()


def _kb(build: Build, job: Job) -> KbSource:
    kb = job.kb()
    if not isinstance(kb, Store):
        return KbSource("live", kb.digest, kb.knows_incoming)
    kind: Literal["sample", "store"] = "sample" if build.recipe.kb == SAMPLE else "store"
    return KbSource(kind, kb.digest, kb.knows_incoming, kb.entity_count)


def _command(build: Build) -> str:
    recipe = build.recipe
    base = load_recipe(recipe.name) if recipe.name in builtin_recipes() else Recipe()
    words = ["linked-wt2", "dataset", *filter(None, [recipe.name])]
    if build.pages == LIVE:
        words += ["--revisions", REVISIONS]
    elif build.pages != SAMPLE:
        words += ["--pages", "PAGES"]
    # A revisions file has each title's split, so it needs --splits only against a recipe's own.
    if recipe.splits not in (None, base.splits) and (build.pages != LIVE or base.splits):
        words += ["--splits", "SPLITS"]
    words += [f"--column={key}={name}" for key, name in recipe.columns.items()]
    if build.pages != LIVE:  # A revisions file lists only what was chosen.
        words += [f"--instance-of={recipe.instance_of}"] if recipe.instance_of else []
        words += [f"--limit={recipe.limit}"] if recipe.limit else []
    if recipe.kb not in (SAMPLE, LIVE):
        words += ["--kb", "KB"]
    if recipe.anchors not in (None, base.anchors):
        words += ["--anchors", TRAIN if recipe.anchors == TRAIN else ANCHORS_FILE]
    if LIVE in (build.pages, recipe.kb):
        words += ["--contact", "EMAIL"]
    defaults = asdict(base.settings)
    for name, value in asdict(recipe.settings).items():
        own_recipe = recipe.name is not None and base.name is None
        if value is not None and (own_recipe or value != defaults[name]):
            words += [f"--{name.replace('_', '-')}", str(value)]
    return shlex.join([*words, "--out", "OUT"])
