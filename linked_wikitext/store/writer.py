"""Appending sorted tables to a new store's file. The same calls give the same bytes."""

import os
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from types import TracebackType
from typing import Self

import lmdb
import msgspec
from msgspec.structs import replace

from linked_wikitext.core.formats import STORE
from linked_wikitext.core.schema import Schema
from linked_wikitext.store.layout import (
    SUMMARY_KEY,
    TABLES,
    Counts,
    Origin,
    StoreSummary,
    TableName,
    tables_for,
)
from linked_wikitext.store.records import Pair, pack

# A transaction's pages stay in memory until it is committed.
_COMMIT_BYTES = 1 << 20
_PAIR_OVERHEAD_BYTES = 64
_FIRST_MAP_BYTES = 1 << 28


class StoreWriter:
    """LMDB's failures, a full disk among them, are raised as `OSError`."""

    def __init__(self, file: Path, schema: Schema | None = None) -> None:
        self.counts = Counts()
        self.schema, tables = schema, tables_for(schema)
        self._file = file
        self._digests = {table: sha256() for table in tables}
        self._pending: dict[TableName, list[Pair]] = {table: [] for table in tables}
        self._pending_bytes = 0
        file.unlink(missing_ok=True)
        try:
            self._environment = lmdb.open(
                str(file),
                subdir=False,
                lock=False,
                sync=False,
                mode=0o666,
                max_dbs=len(TABLES),
                map_size=_FIRST_MAP_BYTES,
            )
            self._tables = {table: self._environment.open_db(table.encode()) for table in tables}
        except lmdb.Error as error:
            raise OSError(str(error)) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._environment.close()
        if isinstance(error, lmdb.Error):
            raise OSError(str(error)) from error

    def append(self, table: TableName, pairs: Iterable[Pair]) -> int:
        """Add pairs whose keys ascend from the table's last, and return how many there were."""
        pending, count = self._pending[table], 0
        for pair in pairs:
            pending.append(pair)
            count += 1
            self._pending_bytes += len(pair[1]) + _PAIR_OVERHEAD_BYTES
            if self._pending_bytes >= _COMMIT_BYTES:
                self._commit()
        return count

    def finish(
        self,
        *,
        knows_incoming: bool = True,
        max_incoming: int | None = None,
        has_outlines: bool = False,
        origin: Origin | None = None,
    ) -> StoreSummary:
        self._commit()
        tables = [digest.digest() for digest in self._digests.values()]
        summary = StoreSummary(
            STORE.version, "", self.counts, knows_incoming, max_incoming, self.schema, has_outlines
        )
        summary = replace(summary, digest=store_digest(summary, tables), origin=origin)
        with self._environment.begin(write=True) as transaction:
            transaction.put(SUMMARY_KEY, msgspec.json.encode(summary, order="deterministic"))
        size = used_bytes(self._environment)
        self._environment.close()  # Windows cannot change the size of a mapped file.
        with self._file.open("r+b") as file:
            # LMDB may leave free pages at the end unwritten, and readers take a short file as cut.
            file.truncate(size)
            os.fsync(file.fileno())
        return summary

    def _commit(self) -> None:
        needed = used_bytes(self._environment) + 16 * self._pending_bytes + _FIRST_MAP_BYTES // 4
        if needed > self._environment.info()["map_size"]:
            self._environment.set_mapsize(1 << needed.bit_length())
        with self._environment.begin(write=True) as transaction:
            for table, pairs in self._pending.items():
                _, added = transaction.cursor(self._tables[table]).putmulti(pairs, append=True)
                if added != len(pairs):  # LMDB drops such keys without a word.
                    raise ValueError(f"keys were appended to the {table} table out of order")
                self._digests[table].update(b"".join(map(pack, pairs)))
                pairs.clear()
        self._pending_bytes = 0


def used_bytes(environment: lmdb.Environment) -> int:
    return int((environment.info()["last_pgno"] + 1) * environment.stat()["psize"])


def store_digest(summary: StoreSummary, tables: list[bytes]) -> str:
    content: tuple[object, ...] = (
        summary.format,
        summary.knows_incoming,
        summary.max_incoming,
        tables,
    )
    if summary.schema:
        content += (msgspec.json.encode(summary.schema, order="deterministic"),)
    if summary.has_outlines:
        content += ("outlines",)
    return sha256(pack(content)).hexdigest()
