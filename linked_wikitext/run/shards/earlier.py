"""The last build's results, page by page, so that a change to the input redoes only its pages.

A page that is added moves every later one to another place in the shards. So the old layers are
kept aside, as hard links, with an index from each page's digest to its old place.
"""

import hashlib
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import count, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from linked_wikitext.core.document import RawPage
from linked_wikitext.inputs.reading import EXTRACT_VERSION
from linked_wikitext.run.shards import rows
from linked_wikitext.run.shards.layers import AnyLayer, Layer, Row, Shard
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.scratch import scratch_database

_FOLDER, _INDEX = "earlier", "pages.sqlite"
_LAYERS = (rows.FETCH, rows.EXTRACT, rows.CHOOSE, rows.LINK, rows.COREF, rows.EXPAND, rows.JUDGE)
_OPEN_READERS = 16


class Place(NamedTuple):
    shard: Shard
    number: int


def page_digest(page: RawPage) -> bytes:
    digest = hashlib.sha256(repr((EXTRACT_VERSION, page.kind, page.name)).encode())
    digest.update(page.content)
    return digest.digest()[:16]


def extracted_pages(work: Path) -> Iterator[tuple[int, rows.Entry]]:
    """Yield each extracted page's entry, with its shard's number."""
    shards = (Shard(work, number) for number in count())
    for shard in takewhile(lambda each: each.receipt(rows.FETCH), shards):
        if shard.receipt(rows.EXTRACT):
            yield from ((shard.number, entry) for entry in shard.summary(rows.EXTRACT))


def set_aside(work: Path) -> None:
    """What a stopped build set aside stays, since it holds more than that build got to."""
    folder = work / _FOLDER
    if (folder / _INDEX).exists() or not (work / rows.EXTRACT.name).is_dir():
        return
    forget(work)
    with suppress(OSError):  # Where there are no hard links, each page is done again.
        for layer in _LAYERS:
            (folder / layer.name).mkdir(parents=True)
            for path in (work / layer.name).glob("[0-9]*"):
                (folder / layer.name / path.name).hardlink_to(path)
        with scratch_database(unfinished := folder / f"{_INDEX}.partial") as database:
            database.execute(
                "CREATE TABLE pages (digest BLOB, origin TEXT, shard INT, number INT,"
                " PRIMARY KEY (digest, origin)) WITHOUT ROWID"
            )
            database.executemany(
                "INSERT OR IGNORE INTO pages VALUES (?, ?, ?, ?)",
                ((*identity(each), shard, each.number) for shard, each in extracted_pages(folder)),
            )
        unfinished.rename(folder / _INDEX)


def identity(entry: rows.Entry) -> tuple[bytes, str]:
    """A text with no title is named for its place in the input, so it must not have moved."""
    return entry.digest, entry.origin if entry.title == entry.origin else ""


def forget(work: Path) -> None:
    shutil.rmtree(work / _FOLDER, ignore_errors=True)


class Earlier:
    """`is_current` says whether an old shard's layer was made as this build would make it."""

    def __init__(self, work: Path, is_current: Callable[[Shard, str], bool]) -> None:
        self._folder, self._is_current = work / _FOLDER, cache(is_current)
        self._readers: dict[tuple[Shard, str], tuple[int, Any, Iterator[Any]]] = {}
        index = (self._folder / _INDEX).absolute()
        self._index = index.exists() and sqlite3.connect(f"{index.as_uri()}?immutable=1", uri=True)

    def close(self) -> None:
        self._readers.clear()
        if self._index:
            self._index.close()

    def place_of(self, digest: bytes, origin: str) -> Place | None:
        query = "SELECT shard, number FROM pages WHERE digest = ? AND origin IN ('', ?)"
        with suppress(sqlite3.DatabaseError):  # A damaged index only saves no work.
            if found := self._index and self._index.execute(query, (digest, origin)).fetchone():
                return Place(Shard(self._folder, found[0]), found[1])
        return None

    def row(self, layer: Layer[Row, Any], place: Place | None) -> Row | None:
        """The page's row, whose first field is its old number."""
        try:
            if place and self._is_current(place.shard, layer.name):
                found: Row | None = self._read(layer, place)
                return found
        except LinkedWikitextError:
            pass
        return None

    def _read(self, layer: AnyLayer, place: Place) -> Any:
        """Pages mostly keep their order, so each old shard is read on from where it was left."""
        key = place.shard, layer.name
        asked, row, remaining = self._readers.pop(key, (None, None, None))
        if asked is None or remaining is None or asked > place.number:
            remaining = place.shard.rows(layer)
            row = next(remaining, None)
        while row and row[0] < place.number:
            row = next(remaining, None)
        self._readers[key] = place.number, row, remaining
        if len(self._readers) > _OPEN_READERS:
            del self._readers[next(iter(self._readers))]
        return row if row and row[0] == place.number else None
