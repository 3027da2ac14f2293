"""The second half of a build: entities into LMDB in key order, then the indexes made from them.

The indexes come from the merged records, so an entity replaced or left out leaves no trace.
"""

from array import array
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO

import numpy as np

from linked_wikitext.store.edges import EdgeCodec, Edges, sorted_edges, write_edges
from linked_wikitext.store.incoming import IncomingWriter
from linked_wikitext.store.indexes import index_entries, write_indexes
from linked_wikitext.store.records import Pair, is_item_key, key_number, unpack_record
from linked_wikitext.store.runs import Batch, BytesCodec, Sorter, sorted_entries
from linked_wikitext.store.writer import StoreWriter
from linked_wikitext.util.pool import OrderedPool
from linked_wikitext.util.progress import Advance, track

_BATCH_BYTES = 1 << 18
_PAIR_OVERHEAD_BYTES = 100


def load(
    records: Iterable[Pair], at_most: int, writer: StoreWriter, workers: OrderedPool, scratch: Path
) -> None:
    """Write records that come in key order. `at_most` is their number, for the progress bar."""
    names = Sorter(scratch / "names", BytesCodec())
    titles = Sorter(scratch / "titles", BytesCodec())
    edges: Sorter[Edges] = Sorter(scratch / "edges", EdgeCodec())
    name_count = edge_count = 0
    numbers_file = scratch / "item-numbers"
    with track("Storing entities", at_most) as advance, numbers_file.open("wb") as numbers:
        batches = _stored_items(records, writer, numbers, advance)
        for name_entries, title_entries, edge_entries in workers.map(_index, batches):
            names.add(name_entries)
            titles.add(title_entries)
            edges.add(edge_entries)
            name_count += len(name_entries)
            edge_count += len(edge_entries)
    with track("Indexing names", name_count) as advance:
        name_stream = chain.from_iterable(_tracked(names.batches(), advance))
        write_indexes(writer, name_stream, sorted_entries(titles))
    if edge_count:
        with track("Indexing edges", edge_count) as advance:
            items = np.memmap(numbers_file, np.uint64, "r")
            stream = _tracked(edges.batches(), advance)
            writer.counts.dangling = write_edges(stream, IncomingWriter(writer), items)


def _stored_items(
    records: Iterable[Pair], writer: StoreWriter, numbers: IO[bytes], advance: Advance
) -> Iterator[list[tuple[int, bytes]]]:
    """Write each batch of records, and pass its items on to be indexed."""
    for batch in _batches(records):
        writer.append("entities", batch)
        items = [(key_number(key), value) for key, value in batch if is_item_key(key)]
        numbers.write(array("Q", [number for number, _ in items]))
        writer.counts.items += len(items)
        writer.counts.properties += len(batch) - len(items)
        advance(len(batch))
        if items:
            yield items


def _batches(records: Iterable[Pair]) -> Iterator[list[Pair]]:
    batch, size = [], 0
    for pair in records:
        batch.append(pair)
        size += len(pair[1]) + _PAIR_OVERHEAD_BYTES
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


def _index(packed: list[tuple[int, bytes]]) -> tuple[list[bytes], list[bytes], Edges]:
    items = [(number, unpack_record(value)) for number, value in packed]
    return *index_entries(items), sorted_edges(items)


def _tracked(batches: Iterable[Batch], advance: Advance) -> Iterator[Batch]:
    for batch in batches:
        yield batch
        advance(len(batch))
