"""How often each name links to each article, in a table on disk.

It is SQLite and not LMDB, because a cluster's workers read it over a network file system.
"""

import hashlib
import os
import sqlite3
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any
from zlib import crc32

from msgspec import Struct, msgpack

from linked_wikitext.core.document import Document
from linked_wikitext.core.formats import ANCHOR_TABLE
from linked_wikitext.mentions.anchors import AnchorCounts, anchor_pairs
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.scratch import scratch_database

ANCHORS_FILE = "anchors.sqlite"

_APPLICATION_ID = int.from_bytes(b"LWT2")
_CACHED_NAMES = 1 << 14


class PageAnchors(Struct, frozen=True, array_like=True):
    """One page's distinct (name key, target) pairs."""

    page: str
    pairs: list[tuple[str, str]]

    @classmethod
    def of(cls, document: Document) -> "PageAnchors":
        return cls(_page_key(document), sorted(set(anchor_pairs(document))))


class AnchorTable:
    """It also keeps a checksum of each pair by page, so that a page's own can be taken out."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not self.path.is_file():
            raise LinkedWikitextError(
                f"There is no anchor table {self.path}. {ANCHOR_TABLE.remedy}"
            )
        address = f"{self.path.absolute().as_uri()}?immutable=1&mode=ro"
        try:
            self._database = sqlite3.connect(address, uri=True, check_same_thread=False)
        except sqlite3.Error as error:
            raise ANCHOR_TABLE.damaged(self.path, error) from error
        if self._query("PRAGMA application_id") != [(_APPLICATION_ID,)]:
            raise ANCHOR_TABLE.damaged(self.path, "another program wrote it")
        ANCHOR_TABLE.check(self._query("PRAGMA user_version")[0][0], self.path)
        self._counts = lru_cache(_CACHED_NAMES)(self._read_counts)

    def check(self) -> None:
        """Read the whole file, and refuse one whose structure is broken."""
        if self._query("PRAGMA quick_check(1)") != [("ok",)]:
            raise ANCHOR_TABLE.damaged(self.path, "its pages do not fit together")

    def without(self, document: Document) -> AnchorCounts:
        own = Counter[int]()
        for (packed,) in self._query("SELECT pairs FROM pages WHERE page = ?", _page_key(document)):
            try:
                own.update(msgpack.decode(packed, type=list[int]))
            except (TypeError, ValueError) as error:
                raise ANCHOR_TABLE.damaged(self.path, error) from error

        def counts(name: str) -> Mapping[str, int]:
            left = (
                (target, count - own[checksum]) for target, count, checksum in self._counts(name)
            )
            return {target: count for target, count in left if count > 0}

        return counts

    def _read_counts(self, name: str) -> list[tuple[str, int, int]]:
        rows = self._query("SELECT target, count FROM anchors WHERE name = ? ORDER BY target", name)
        return [(target, count, _checksum(name, target)) for target, count in rows]

    def _query(self, statement: str, *values: str) -> list[Any]:
        try:
            return self._database.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise ANCHOR_TABLE.damaged(self.path, error) from error


def write_table(path: Path, pages: Iterable[PageAnchors]) -> None:
    """The file's bytes do not depend on the order of the pages."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    with scratch_database(partial) as database:
        # SQLite sorts on disk in runs, where adding to rows in place would seek for each.
        database.execute("CREATE TEMP TABLE links (name TEXT, target TEXT)")
        database.execute("CREATE TEMP TABLE met (page TEXT, pairs BLOB)")
        for each in pages:
            database.executemany("INSERT INTO links VALUES (?, ?)", each.pairs)
            checksums = msgpack.encode([_checksum(*pair) for pair in each.pairs])
            database.execute("INSERT INTO met VALUES (?, ?)", (each.page, checksums))
        database.executescript(f"""
            PRAGMA application_id = {_APPLICATION_ID};
            PRAGMA user_version = {ANCHOR_TABLE.version};
            CREATE TABLE anchors (name TEXT, target TEXT, count INT, PRIMARY KEY (name, target))
                WITHOUT ROWID;
            INSERT INTO anchors SELECT name, target, count(*) FROM links GROUP BY name, target;
            CREATE TABLE pages AS SELECT page, pairs FROM met ORDER BY page, pairs;
            CREATE INDEX by_page ON pages (page);
        """)
    partial.replace(path)


def _page_key(document: Document) -> str:
    """The title, so that another revision of a page is still that page."""
    return document.title if document.titled else hashlib.sha256(document.text.encode()).hexdigest()


def _checksum(name: str, target: str) -> int:
    return crc32(f"{name}\0{target}".encode())
