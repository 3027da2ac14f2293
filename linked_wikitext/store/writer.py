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

from linked_wikitext.store.layout import FORMAT, SUMMARY_KEY, TABLES, Counts, Summary, Table
from linked_wikitext.store.records import Pair, pack

# A transaction's pages stay in memory until it is committed.
_COMMIT_BYTES = 1 << 20
_PAIR_OVERHEAD_BYTES = 64
_FIRST_MAP_BYTES = 1 << 28


class StoreWriter:
    """LMDB's failures, a full disk among them, are raised as `OSError`."""

    def __init__(self, file: Path) -> None:
        self.counts = Counts()
        self._file = file
        self._digests = {table: sha256() for table in TABLES}
        self._pending: dict[Table, list[Pair]] = {table: [] for table in TABLES}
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
            self._tables = {table: self._environment.open_db(table.encode()) for table in TABLES}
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

    def append(self, table: Table, pairs: Iterable[Pair]) -> int:
        """Add pairs whose keys ascend from the table's last, and return how many there were."""
        pending, count = self._pending[table], 0
        for pair in pairs:
            pending.append(pair)
            count += 1
            self._pending_bytes += len(pair[1]) + _PAIR_OVERHEAD_BYTES
            if self._pending_bytes >= _COMMIT_BYTES:
                self._commit()
        return count

    def finish(self, *, knows_incoming: bool = True, max_incoming: int | None = None) -> Summary:
        self._commit()
        tables = [digest.digest() for digest in self._digests.values()]
        summary = Summary(FORMAT, "", self.counts, knows_incoming, max_incoming)
        summary = replace(summary, digest=store_digest(summary, tables))
        with self._environment.begin(write=True) as transaction:
            transaction.put(SUMMARY_KEY, msgspec.json.encode(summary))
        # LMDB may leave free pages at the end unwritten, and readers take a short file as cut.
        os.truncate(self._file, used_bytes(self._environment))
        self._environment.sync(True)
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


def store_digest(summary: Summary, tables: list[bytes]) -> str:
    content = (summary.format, summary.knows_incoming, summary.max_incoming, tables)
    return sha256(pack(content)).hexdigest()
