"""Which pages enter the dataset, and in which split. Titles meet in a table on disk."""

import math
import sqlite3
from collections.abc import Iterable, Sequence
from functools import partial

from linked_wikitext.core.corpus import SPLITS
from linked_wikitext.core.titles import normalise_title
from linked_wikitext.run.recipe.build import Build
from linked_wikitext.run.recipe.definition import LIVE
from linked_wikitext.run.recipe.revisions import Pin
from linked_wikitext.run.shards.layers import Failure, Shard, Writer, make_key
from linked_wikitext.run.shards.rows import CHOOSE, EXTRACT, FETCH, SELECT, Chosen, Entry, Selection
from linked_wikitext.util.scratch import scratch_database

SELECT_VERSION = 3
MAX_EXAMPLES = 3


def selection_key(build: Build, shards: Sequence[Shard]) -> str:
    digests = [shard.require(layer).digest for shard in shards for layer in (FETCH, EXTRACT)]
    listed = build.listed and list(build.listed.items())
    return make_key(SELECT_VERSION, digests, listed, build.recipe.held_out, build.pages == LIVE)


def is_selected(build: Build, shards: Sequence[Shard], key: str) -> bool:
    return Shard(build.work).has(SELECT, key) and all(shard.has(CHOOSE, key) for shard in shards)


def select(build: Build, shards: Sequence[Shard]) -> None:
    key = selection_key(build, shards)
    if is_selected(build, shards, key):
        return
    path = build.work / ".titles.partial"
    with scratch_database(path) as database, Shard(build.work).write(SELECT, key) as whole:
        chooser = _Chooser(build, database)
        for shard in shards:
            chooser.meet_numbered(shard)
        for shard in shards:
            chooser.meet(shard)
        for shard in shards:
            with shard.write(CHOOSE, key) as writer:
                chooser.choose(shard, writer)
        whole.failures = dict(enumerate(chooser.titles_without_a_page()))
        whole.summary = chooser.selection(len(whole.failures))
    path.unlink()


def _newness(page: Entry) -> float:
    """A withdrawal comes just after the revision that it names, or else after all."""
    if page.withdrawal:
        return page.revision + 0.5 if page.revision else math.inf
    return float(page.revision or 0)


class _Chooser:
    """One pass shows it every page, and a second asks for each one's split, if it is kept."""

    def __init__(self, build: Build, database: sqlite3.Connection) -> None:
        self._listed, self._held_out = build.listed, build.recipe.held_out
        self._every_title_has_a_row = build.pages == LIVE
        self._database = database
        database.execute(
            "CREATE TABLE newest (title TEXT PRIMARY KEY, revision REAL, claim INT, shard INT,"
            " number INT, origin TEXT) WITHOUT ROWID"
        )
        self._names: dict[str, str] = {}
        """Of the listed titles that a page was filed under, this keeps the best."""
        self._answered: set[str] = set()
        self._aliases: dict[str, str] = {}
        self._moved: list[str] = []
        self._foreign, self._foreign_example = 0, ""
        self._kept = self._unlisted = self._failed_listed = self._failed_unlisted = 0

    def meet_numbered(self, shard: Shard) -> None:
        """A page that was renamed repeats under its number alone. No title starts with `#`."""
        self._enter(
            (f"#{page.page_id}", _newness(page), 0, shard.number, page.number, page.origin)
            for page in shard.summary(EXTRACT)
            if page.page_id is not None
        )

    def meet(self, shard: Shard) -> None:
        copies = []
        for page in shard.summary(EXTRACT):
            # The deletion of one page says nothing of another that now has its title.
            is_rival = page.page_id is None or not (page.withdrawal or self._newer(shard, page))
            if page.from_wiki and is_rival:
                name = self._as_listed(page.name)
                rank = (_newness(page), self._claim(name, page))
                copies.append((page.title, *rank, shard.number, page.number, page.origin))
                if name and rank[1] > self._claim(self._names.get(page.title), page):
                    self._names[page.title] = name
        self._enter(copies)

    def _enter(self, copies: Iterable[tuple[str, float, int, int, int, str]]) -> None:
        self._database.executemany(
            "INSERT INTO newest VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (title) DO UPDATE"
            " SET revision = ?2, claim = ?3, shard = ?4, number = ?5, origin = ?6"
            " WHERE (?2, ?3) > (revision, claim)",
            copies,
        )

    def choose(self, shard: Shard, out: Writer[Pin, Chosen]) -> None:
        out.summary = Chosen({})
        failures = shard.require(FETCH).failures | shard.require(EXTRACT).failures
        pages: dict[int, Entry | Failure] = {e.number: e for e in shard.summary(EXTRACT)}
        for number, page in sorted((pages | failures).items()):
            if isinstance(page, Failure):
                self._note_failure(page, out)
            elif (home := self._home(page)) is None:
                self._unlisted += 1
            elif (repeat := self._repeat(shard, page)) is None:
                self._keep(page, *home, out)
                out.summary.splits[number] = home[1]
            else:
                out.failures[number] = repeat
                self._answered.update(filter(None, [self._as_listed(page.name)]))
                if page.withdrawal:
                    self._answered.add(home[0])
                if self._every_title_has_a_row:
                    out.add(self._revision(page, *home))

    def titles_without_a_page(self) -> list[Failure]:
        return [
            Failure(
                stage="fetch",
                cause="repeat" if title in self._aliases else "missing",
                origin=f"{split}.txt",
                title=title,
                reason=self._aliases.get(title, "The input has no page of this title."),
            )
            for title, split in (self._listed or {}).items()
            if title not in self._answered
        ]

    def selection(self, missing: int) -> Selection:
        # A page that cannot be read and is filed under no listed title may be a missing one.
        unknown = self._failed_unlisted
        failed = self._failed_listed + (unknown if self._listed is None else min(unknown, missing))
        moved = self._moved
        return Selection(
            self._kept,
            failed,
            self._unlisted,
            len(moved),
            moved[:MAX_EXAMPLES],
            self._foreign,
            self._foreign_example,
        )

    def _as_listed(self, title: str | None) -> str | None:
        if not (title and self._listed):
            return None
        return next((t for t in (title, normalise_title(title)) if t in self._listed), None)

    def _home(self, page: Entry) -> tuple[str, str] | None:
        """The title that puts a page in a split, and that split."""
        if self._listed is None:
            key = page.text_digest or page.title
            return page.title, self._held_out.split_of(key) if self._held_out else "train"
        filed = self._names.get(page.title) if page.from_wiki else self._as_listed(page.name)
        title = self._as_listed(page.title) or filed
        return (title, self._listed[title]) if title else None

    def _claim(self, name: str | None, page: Entry) -> int:
        """A page's own title comes first, then a held-out one: small splits miss a page most."""
        if not (name and self._listed):
            return -1
        return len(SPLITS) if name == page.title else SPLITS.index(self._listed[name])

    def _repeat(self, shard: Shard, page: Entry) -> Failure | None:
        failure = partial(Failure, stage="extract", origin=page.origin, title=page.title)
        if page.withdrawal:
            return failure(cause="withdrawn", reason=f"Wikipedia has {page.withdrawal} it.")
        newer = page.from_wiki and (
            self._newer(shard, page) or self._newer(shard, page, page.title)
        )
        reason = f"It is the same page as {newer}, which is no older."
        return failure(cause="repeat", reason=reason) if newer else None

    def _newer(self, shard: Shard, page: Entry, title: str | None = None) -> str | None:
        """The origin of a newer copy, under this title or else under the page's number."""
        query = "SELECT shard, number, origin FROM newest WHERE title = ?"
        found = self._database.execute(query, (title or f"#{page.page_id}",)).fetchone()
        return found[2] if found and found[:2] != (shard.number, page.number) else None

    def _keep(self, page: Entry, title: str, split: str, out: Writer[Pin, Chosen]) -> None:
        self._kept += 1
        if page.other_language:
            self._foreign += 1
            self._foreign_example = (
                self._foreign_example or f"{page.origin} ({page.other_language})"
            )
        out.add(self._revision(page, title, split))
        if self._listed is None:
            return
        self._answered.add(title)
        if title != self._as_listed(page.title):
            self._moved.append(f"{title!r} is now {page.title!r}")
        if (name := self._as_listed(page.name)) and name != title:
            self._aliases[name] = f"It is the same page as {title!r}, which is in {split}."

    def _note_failure(self, failure: Failure, out: Writer[Pin, Chosen]) -> None:
        name = self._as_listed(failure.title)
        if name is None or self._listed is None:
            self._failed_unlisted += 1
            return
        self._failed_listed += 1
        self._answered.add(name)
        if self._every_title_has_a_row:
            out.add(Pin(name=name, split=self._listed[name], failure=failure))

    def _revision(self, page: Entry, title: str, split: str) -> Pin:
        if self._every_title_has_a_row and self._listed and page.name:
            title, split = page.name, self._listed[page.name]
        return Pin(name=title, split=split, title=page.title, revision=page.revision)
