"""A recipe with its blanks filled in and its title lists read."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nsmallest
from itertools import islice
from pathlib import Path
from typing import cast
from zlib import crc32

from msgspec.structs import replace

from linked_wikitext.core.document import RawPage
from linked_wikitext.inputs.sample import sample_kb_path, sample_pages, sample_splits
from linked_wikitext.inputs.sources import iter_raw_pages
from linked_wikitext.inputs.tables import Columns
from linked_wikitext.inputs.title_lists import read_splits
from linked_wikitext.live.options import LiveOptions
from linked_wikitext.run.folder import WORK
from linked_wikitext.run.knowledge_source import default_source
from linked_wikitext.run.recipe.definition import LIVE, PLACES, SAMPLE, WIKITEXT_2, HeldOut, Recipe
from linked_wikitext.run.recipe.revisions import Pin, read_revisions
from linked_wikitext.run.recipe.topic import Topic
from linked_wikitext.store.reader import open_store
from linked_wikitext.util.errors import LinkedWikitextError, NoKnowledgeBaseError
from linked_wikitext.util.paths import DEFAULT_DATASET, PACKAGE_DATA, default_kb
from linked_wikitext.util.progress import Advance


@dataclass(frozen=True)
class Build:
    recipe: Recipe
    live: LiveOptions
    pages: str
    out: Path
    listed: dict[str, str] | None
    """The split of each listed title, in the lists' order."""
    pins: dict[str, Pin]
    topic: Topic | None = None

    @property
    def work(self) -> Path:
        return self.out / WORK

    def local_pages(self, advance: Advance | None = None) -> Iterator[RawPage]:
        """Yield those pages of the sample or of the files that the topic and the limit admit."""
        recipe, columns = self.recipe, cast(Columns, self.recipe.columns)
        is_sample = self.pages == SAMPLE
        pages = sample_pages() if is_sample else iter_raw_pages(Path(self.pages), advance, columns)
        # Where titles are listed, the limit has cut the lists.
        limit = None if self.listed else recipe.limit
        return islice(self.topic.pages(pages) if self.topic else pages, limit)

    def knowledge_source(self) -> Path | LiveOptions:
        if self.recipe.kb is None:
            raise NoKnowledgeBaseError(default_kb())
        if self.recipe.kb == LIVE:
            return self.live
        return sample_kb_path() if self.recipe.kb == SAMPLE else Path(self.recipe.kb)


def prepare(recipe: Recipe, live: LiveOptions) -> Build:
    """Check a recipe and read its lists. Nothing is written and no request is sent."""
    names_titles = recipe.splits or recipe.revisions or recipe.instance_of
    pages = recipe.pages or (LIVE if names_titles else None)
    if pages is None:
        raise LinkedWikitextError(
            f"The recipe {recipe.name} names no pages. Give them with --pages PATH."
        )
    if pages != LIVE and (recipe.revisions or live.as_of):
        raise LinkedWikitextError(
            "--revisions and --as-of choose what to fetch from the live site, but this build reads "
            f"{'the sample' if pages == SAMPLE else pages}. Give titles with --splits, not --pages."
        )
    pins = read_revisions(Path(recipe.revisions)) if recipe.revisions else {}
    listed = _listed_titles(recipe, pins)
    if pages == LIVE and listed is None and not recipe.instance_of:
        raise LinkedWikitextError("The live site needs titles to fetch. Give them with --splits.")
    out = Path(recipe.out or DEFAULT_DATASET).absolute()
    recipe = replace(recipe, pages=pages, out=str(out), kb=recipe.kb or _default_kb(live))
    _check_spelling(recipe)
    _check_apart(recipe, out)
    return _narrowed(Build(recipe, live, pages, out, listed, pins))


def _narrowed(build: Build) -> Build:
    recipe, listed, topic = build.recipe, build.listed, None
    if recipe.instance_of:
        if not isinstance(source := build.knowledge_source(), Path):
            raise LinkedWikitextError(
                "--instance-of needs a store, and not live Wikidata. Name one with --kb."
            )
        topic = Topic(open_store(source), recipe.instance_of)
        if listed is not None:
            listed = {title: split for title, split in listed.items() if topic.has_title(title)}
        elif build.pages == LIVE:
            shares = recipe.held_out or HeldOut()
            listed = {title: shares.split_of(title) for title in topic.titles()}
        if listed == {}:
            raise LinkedWikitextError(
                f"No {'listed ' if build.listed else ''}title is that of any {topic.name}. "
                "Give --instance-of a wider class."
            )
    if listed and recipe.limit:
        # By a hash, so that neither one split nor one letter takes all the places.
        kept = set(nsmallest(recipe.limit, listed, lambda title: crc32(title.encode())))
        listed = {title: split for title, split in listed.items() if title in kept}
    return Build(recipe, build.live, build.pages, build.out, listed, build.pins, topic)


def _listed_titles(recipe: Recipe, pins: dict[str, Pin]) -> dict[str, str] | None:
    if recipe.splits is None:
        return {name: pin.split for name, pin in pins.items()} or None
    if recipe.splits == SAMPLE:
        splits = sample_splits()
    elif recipe.splits == WIKITEXT_2:
        splits = read_splits(PACKAGE_DATA / "wikitext-2")
    else:
        splits = read_splits(Path(recipe.splits))
    listed = {title: split for split, titles in splits.items() for title in titles}
    if pins and (unpinned := [title for title in listed if title not in pins]):
        raise LinkedWikitextError(
            f"{recipe.revisions} has no line for {len(unpinned)} of the listed titles, such as "
            f"{unpinned[0]!r}. Give --revisions without a recipe's lists or --splits "
            "to build just the pages that it names."
        )
    return listed


def _check_spelling(recipe: Recipe) -> None:
    for place in filter(None, (recipe.name, *(getattr(recipe, key) for key in PLACES))):
        if (readable := place.encode(errors="replace").decode()) != place:
            raise LinkedWikitextError(
                f"The path {readable} is not UTF-8, so a build cannot record it. Rename it."
            )


def _check_apart(recipe: Recipe, out: Path) -> None:
    for key, place in (("pages", recipe.pages), ("kb", recipe.kb)):
        if place is None or place in (SAMPLE, LIVE):
            continue
        source, target = Path(place).resolve(), out.resolve()
        if source.is_relative_to(target) or target.is_relative_to(source):
            raise LinkedWikitextError(
                f"--{key} {place} and --out {out} lie one inside the other, so the build would "
                "read what it writes. Choose another --out."
            )


def _default_kb(live: LiveOptions) -> str | None:
    source = default_source(live)
    return str(source.absolute()) if isinstance(source, Path) else LIVE if source else None
