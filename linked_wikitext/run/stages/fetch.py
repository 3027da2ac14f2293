"""The `fetch` stage: the pages of files, of the sample or of the live site, cut into shards."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from linked_wikitext.core.document import RawPage
from linked_wikitext.inputs.reading import EXTRACT_VERSION
from linked_wikitext.inputs.sources import input_files
from linked_wikitext.live.failures import PageUnavailable
from linked_wikitext.run.recipe.build import Build
from linked_wikitext.run.recipe.definition import LIVE, SAMPLE
from linked_wikitext.run.shards.layers import Failure, Shard, make_key, remove_shards_from
from linked_wikitext.run.shards.rows import FETCH, GATHER, Gathered
from linked_wikitext.util.errors import LinkedWikitextError, PageError
from linked_wikitext.util.progress import track

MAX_UNAVAILABLE_IN_A_ROW = 5

_FIRST_SHARD_PAGES = 16
_LARGEST_SHARD_PAGES = 1024
_SHARDS_OF_A_SIZE = 64
_BYTES_THAT_COUNT_AS_A_PAGE = 1 << 20
_COMPRESSING_THREADS = 2

Item = TypeVar("Item")


def shard_size(number: int) -> int:
    """Shards grow as the input goes on: a small input still spreads, a huge one makes few files."""
    return min(_FIRST_SHARD_PAGES << number // _SHARDS_OF_A_SIZE, _LARGEST_SHARD_PAGES)


def fetch_key(build: Build) -> str:
    """The key changes when the input may have. Finding out whether it did takes reading it."""
    if build.pages == LIVE:
        return _live_key(build, list(build.listed or ()))
    if build.pages == SAMPLE:
        return make_key(list(build.local_pages()))
    root, stamps = Path(build.pages), hashlib.sha256()
    for path in input_files(root):
        status = path.stat()
        stamps.update(os.fsencode(f"{path}\0{status.st_size} {status.st_mtime_ns} "))
        # A copy can keep the modification time, but not this one. A pipe is read anew each time.
        stamps.update(b"%d\0" % status.st_ctime_ns if path.is_file() else os.urandom(8))
    topic = build.topic and (build.topic.id, build.topic.store.digest)
    choices = build.recipe.columns, topic, None if build.listed else build.recipe.limit
    return make_key(EXTRACT_VERSION, build.pages, stamps.digest(), choices)


def fetch(build: Build, key: str) -> Iterator[Shard]:
    """Yield each shard as soon as it is on disk, so that `extract` can start on it."""
    if (shards := fetched_shards(build, key)) is not None:
        with track("Extracting", len(shards)) as advance:
            for shard in shards:
                yield shard
                advance(1)
        return
    digests = []
    for shard in _fetch_live(build) if build.pages == LIVE else _fetch_local(build, key):
        digests.append(shard.require(FETCH).digest)
        yield shard
    finish_fetch(build, key, digests)


def finish_fetch(build: Build, key: str, digests: list[str]) -> None:
    if not digests and build.topic:
        raise LinkedWikitextError(
            f"No page of {build.pages} is about any {build.topic.name}. "
            "Give --instance-of a wider class, or --kb a store that knows the pages' subjects."
        )
    if not digests:
        raise LinkedWikitextError(
            f"{build.pages} holds no pages. Give --pages HTML, JSON or text files, "
            "a folder or tar archive of them, or an Enterprise snapshot."
        )
    remove_shards_from(build.work, len(digests))
    with Shard(build.work).write(GATHER, key) as writer:
        writer.summary = Gathered(len(digests), make_key(digests))


def fetched_shards(build: Build, key: str) -> list[Shard] | None:
    """All the shards of this input, or None unless `fetch` has finished it."""
    if not Shard(build.work).has(GATHER, key):
        return None
    shards = [Shard(build.work, n) for n in range(Shard(build.work).summary(GATHER).shards)]
    keys = shard_keys(build, key, len(shards))
    return shards if all(shard.has(FETCH, keys[shard.number]) for shard in shards) else None


def shard_keys(build: Build, key: str, count: int) -> list[str]:
    """The keys of `count` shards or, for the live site, of all that its titles fill."""
    if build.pages == LIVE:
        return [_live_key(build, list(titles)) for _, titles in _title_shards(build)]
    return [key] * count


def store_pages(work: Path, pages: Iterable[RawPage], key: str) -> Iterator[Shard]:
    def weight(page: RawPage) -> int:
        return 1 + len(page.content) // _BYTES_THAT_COUNT_AS_A_PAGE

    for number, members in _in_shards(pages, weight):
        shard = Shard(work, number)
        if not shard.has(FETCH, key):
            # One process reads the input for all workers, so on a large one it gets help.
            threads = 0 if shard_size(number) == _FIRST_SHARD_PAGES else _COMPRESSING_THREADS
            with shard.write(FETCH, key, threads) as writer:
                for row in enumerate(members):
                    writer.add(row)
        yield shard


def _fetch_local(build: Build, key: str) -> Iterator[Shard]:
    if build.pages == SAMPLE:
        yield from store_pages(build.work, build.local_pages(), key)
        return
    path = Path(build.pages)
    with track("Reading pages", input_bytes(path)) as advance:
        yield from store_pages(build.work, build.local_pages(advance), key)


def input_bytes(path: Path) -> int:
    return sum(file.stat().st_size for file in input_files(path) if file.is_file())


def _fetch_live(build: Build) -> Iterator[Shard]:
    from linked_wikitext.live.pages import prefetch_pages

    in_a_row = 0
    with track("Fetching pages", len(build.listed or ())) as advance:
        for number, members in _title_shards(build):
            shard, titles = Shard(build.work, number), list(members)
            key = _live_key(build, titles)
            if shard.has(FETCH, key):
                advance(len(titles))
                in_a_row = 0
            else:
                prefetch_pages(build.live, [title for title in titles if title not in build.pins])
                with shard.write(FETCH, key) as writer:
                    for place, title in enumerate(titles):
                        if isinstance(page := fetch_title(build, title), Failure):
                            writer.failures[place] = page
                        else:
                            writer.add((place, page))
                        is_passing = isinstance(page, Failure) and page.is_passing
                        in_a_row = in_a_row + 1 if is_passing else 0
                        if isinstance(page, Failure) and in_a_row == MAX_UNAVAILABLE_IN_A_ROW:
                            raise LinkedWikitextError(
                                f"The site failed on {in_a_row} pages in a row. Try later. "
                                f"The last was {page.reason}"
                            )
                        advance(1)
            yield shard


def fetch_title(build: Build, title: str) -> RawPage | Failure:
    from linked_wikitext.live.pages import fetch_page

    pin = build.pins.get(title)
    if pin and pin.failure and not pin.failure.is_passing:
        return pin.failure
    try:
        return fetch_page(build.live, title, pin.revision if pin else None)
    except PageError as error:
        failure = Failure(stage="fetch", origin=title, title=title, reason=str(error))
        return (
            replace(failure, cause="unavailable") if isinstance(error, PageUnavailable) else failure
        )


def _live_key(build: Build, titles: list[str]) -> str:
    pins = [build.pins.get(title) for title in titles]
    return make_key(titles, pins, build.live.as_of, build.live.sites)


def _title_shards(build: Build) -> Iterator[tuple[int, Iterator[str]]]:
    return _in_shards(build.listed or (), lambda _: 1)


def _in_shards(
    items: Iterable[Item], weight: Callable[[Item], int]
) -> Iterator[tuple[int, Iterator[Item]]]:
    number, filled = 0, 0

    def place(item: Item) -> int:
        nonlocal number, filled
        if filled >= shard_size(number):
            number, filled = number + 1, 0
        filled += weight(item)
        return number

    return groupby(items, place)
