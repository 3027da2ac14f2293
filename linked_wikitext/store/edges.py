"""Turning a dump's edges round, as arrays: there are too many for a Python object each."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linked_wikitext.store.incoming import IncomingWriter
from linked_wikitext.store.records import StoredEntity, relation_code

Edges = NDArray[np.bytes_]
"""Tail, relation and source, big-endian in one string, so that they sort in that order."""

_NUMBER = np.dtype(">u8")
_EDGE = np.dtype("S24")
_relation_code = lru_cache(1 << 14)(relation_code)


class EdgeCodec:
    def size(self, batch: Edges) -> int:
        return batch.nbytes

    def merge(self, batches: list[Edges]) -> Edges:
        edges = np.concatenate(batches)
        edges.sort(kind="stable")  # Timsort, which makes use of the batches' order.
        return edges

    def pack(self, batch: Edges) -> bytes:
        return batch.tobytes()

    def unpack(self, frame: bytes) -> Edges:
        return np.frombuffer(frame, _EDGE)


def sorted_edges(items: list[tuple[int, StoredEntity]]) -> Edges:
    """The edges of items that come in the order of their numbers."""
    groups = [group for _, record in items for group in record.edges]
    sizes = [len(tails) for _, tails in groups]
    tails = np.array([tail for _, tails in groups for tail in tails], np.uint64)
    relations = np.array([_relation_code(name) for name, _ in groups], np.uint64).repeat(sizes)
    numbers = np.array([number for number, _ in items], np.uint64)
    sources = numbers.repeat([len(record.edges) for _, record in items]).repeat(sizes)
    table = np.column_stack((tails, relations, sources))[np.lexsort((relations, tails))]
    return table.astype(_NUMBER).view(_EDGE).ravel()


def write_edges(batches: Iterable[Edges], writer: IncomingWriter, items: NDArray[Any]) -> int:
    """Write sorted edges, and return how many have a tail that is not in the sorted `items`."""
    dangling = 0
    # A row may go on in the next batch, so the last one is held back: tail, relation, total.
    held = np.empty((0, 3), np.uint64)
    for batch in batches:
        edges = batch.view(_NUMBER).reshape(-1, 3).astype(np.uint64)
        writer.add_sources(edges[:, 2].tolist())
        edges[:, 2] = 1
        edges = np.concatenate((held, edges))
        changes = (edges[1:, 0] != edges[:-1, 0]) | (edges[1:, 1] != edges[:-1, 1])
        starts = np.concatenate(([0], np.flatnonzero(changes) + 1))
        rows = edges[starts]
        rows[:, 2] = np.add.reduceat(edges[:, 2], starts)
        dangling += _write_rows(rows[:-1], writer, items)
        held = rows[-1:]
    dangling += _write_rows(held, writer, items)
    writer.finish()
    return dangling


def _write_rows(rows: NDArray[np.uint64], writer: IncomingWriter, items: NDArray[Any]) -> int:
    if not len(rows):
        return 0
    tails, relations, totals = rows.T
    sizes = totals.tolist()
    writer.add_rows(tails.tolist(), relations.tolist(), sizes, sizes)
    nearest = items[np.searchsorted(items, tails).clip(max=len(items) - 1)]
    return int(totals[nearest != tails].sum())
