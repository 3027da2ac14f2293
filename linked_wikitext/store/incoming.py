"""Incoming edges, as a sparse matrix in two tables, so that counting a hub's edges reads none.

`sources` is one long list of item numbers, cut into numbered pages. `incoming` has a row for each
tail and relation, which says where its stretch of that list lies. Its rows are cut into pages
too, each under the key of its last row.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct, msgpack

from linked_wikitext.store.layout import TableName
from linked_wikitext.store.records import Pair, pack
from linked_wikitext.store.writer import StoreWriter

# Both give values under 2 kB, past which LMDB rounds up to whole pages.
_ROWS_A_PAGE = 64
_SOURCES_A_PAGE = 256
_PAST_ALL_TAILS = 1 << 64


IncomingRow = tuple[int, int, int, int, int]
"""A tail, a relation, how many edges arrive, where their sources start, and how many are listed.

A slice lists none where more arrive than its cap.
"""


class _Page(Struct, array_like=True, gc=False):
    start: int
    tails: list[int]
    relations: list[int]
    totals: list[int]
    listed: list[int]


_unpack_page = msgpack.Decoder(_Page).decode
_unpack_sources = msgpack.Decoder(list[int]).decode


class IncomingWriter:
    """It takes rows in order of tail and relation, and their sources in the same order."""

    def __init__(self, writer: StoreWriter) -> None:
        self._writer = writer
        self._columns: tuple[list[int], ...] = ([], [], [], [])
        self._start = 0
        self._sources: list[int] = []
        self._source_pages = 0

    def add_rows(
        self,
        tails: Iterable[int],
        relations: Iterable[int],
        totals: Iterable[int],
        listed: Iterable[int],
    ) -> None:
        for column, values in zip(self._columns, (tails, relations, totals, listed), strict=True):
            column.extend(values)
        self._write_rows(len(self._columns[0]) // _ROWS_A_PAGE * _ROWS_A_PAGE)

    def add_sources(self, sources: Iterable[int]) -> None:
        self._sources += sources
        self._write_sources(len(self._sources) // _SOURCES_A_PAGE * _SOURCES_A_PAGE)

    def finish(self) -> None:
        self._write_rows(len(self._columns[0]))
        self._write_sources(len(self._sources))
        self._writer.counts.edges = self._start

    def _write_rows(self, count: int) -> None:
        pairs = []
        for first in range(0, count, _ROWS_A_PAGE):
            page = _Page(self._start, *[c[first : first + _ROWS_A_PAGE] for c in self._columns])
            pairs.append((page.tails[-1].to_bytes(8) + page.relations[-1].to_bytes(8), pack(page)))
            self._start += sum(page.listed)
        self._writer.append("incoming", pairs)
        for column in self._columns:
            del column[:count]

    def _write_sources(self, count: int) -> None:
        pages = [self._sources[i : i + _SOURCES_A_PAGE] for i in range(0, count, _SOURCES_A_PAGE)]
        self._source_pages += self._writer.append(
            "sources",
            ((n.to_bytes(8), pack(page)) for n, page in enumerate(pages, self._source_pages)),
        )
        del self._sources[:count]


class IncomingReader:
    def __init__(self, seek: Callable[[TableName, bytes], Pair | None]) -> None:
        """`seek` gives a table's first pair from a key on."""
        self._seek = seek
        self._source_page = lru_cache(1024)(self._read_source_page)

    def rows(self, tails: Iterable[int]) -> list[IncomingRow]:
        """The rows of tails that come in order."""
        rows: list[IncomingRow] = []
        key = b""
        page: list[IncomingRow] = []
        page_tails = [-1]
        for tail in tails:
            if tail > page_tails[-1]:
                key, page_tails, page = self._page_from(tail.to_bytes(8))
            while page:
                end = bisect_right(page_tails, tail)
                rows += page[bisect_left(page_tails, tail) : end]
                if end < len(page):
                    break
                key, page_tails, page = self._page_from(key + b"\0")
        return rows

    def sources(self, start: int, count: int) -> list[int]:
        number, offset = divmod(start, _SOURCES_A_PAGE)
        sources = self._source_page(number)[offset : offset + count]
        while len(sources) < count:
            number += 1
            sources += self._source_page(number)[: count - len(sources)]
        return sources

    def _page_from(self, key: bytes) -> tuple[bytes, list[int], list[IncomingRow]]:
        found = self._seek("incoming", key)
        if found is None:
            return key, [_PAST_ALL_TAILS], []
        page = _unpack_page(found[1])
        starts = accumulate(page.listed, initial=page.start)
        rows = zip(page.tails, page.relations, page.totals, starts, page.listed, strict=False)
        return found[0], page.tails, list(rows)

    def _read_source_page(self, number: int) -> list[int]:
        found = self._seek("sources", number.to_bytes(8))
        return _unpack_sources(found[1] if found else b"")
