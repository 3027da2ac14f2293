"""The part of Wikidata that a dataset needs, written as a store of its own."""

from collections.abc import Callable, Iterable, Iterator
from heapq import merge
from itertools import chain, groupby, islice
from operator import itemgetter
from pathlib import Path

from linked_wikitext.core.graph import Graph
from linked_wikitext.store.incoming import IncomingWriter
from linked_wikitext.store.indexes import index_entries, write_indexes
from linked_wikitext.store.reader import Store
from linked_wikitext.store.records import (
    KEY_BYTES,
    STORABLE_ITEM,
    Pair,
    StoredEntity,
    entity_key,
    item_key,
    key_number,
    relation_name,
    unpack_record,
    without_facts,
)
from linked_wikitext.store.runs import BytesCodec, Sorter, sorted_entries
from linked_wikitext.store.slice_sources import SliceSource, batches, source_for
from linked_wikitext.store.workspace import building
from linked_wikitext.store.writer import StoreWriter

MOST_WHOLE = 10_000
"""A slice of up to this many items costs little, and keeps its neighbours whole."""

_BATCH = 2000
_KEY = itemgetter(0)


def write_slice(graph: Graph, mentioned: Iterable[str], path: Path) -> None:
    """Write a store in which the mentioned items keep all their edges, and their neighbours names.

    It also names those items' units and properties.
    """
    store = graph.kb if isinstance(graph.kb, Store) else None
    if store:
        store.check_cap(graph.max_incoming)
    items = sorted(int(name[1:]) for name in set(mentioned) if STORABLE_ITEM.fullmatch(name))
    source = source_for(graph, items)
    with building(path) as workspace, StoreWriter(workspace.data_file) as writer:
        scratch = workspace.scratch
        reached = _with_neighbours(source, items, scratch / "reached")
        first = list(islice(reached(), MOST_WHOLE + 1 if store else None))
        is_whole = not store or len(first) <= MOST_WHOLE
        kept = list(map(key_number, first)) if is_whole else items
        relations = _write_incoming(source, kept, writer)
        outlines = iter(()) if is_whole else _outlines(source, reached())
        _write_entities(source, kept, outlines, relations, writer, scratch)
        writer.finish(
            knows_incoming=graph.kb.knows_incoming,
            max_incoming=graph.max_incoming,
            has_outlines=not is_whole or bool(store and store.summary.has_outlines),
        )


def _records(source: SliceSource, items: list[int]) -> list[tuple[bytes, bytes, StoredEntity]]:
    pairs = source.packed_records(list(map(item_key, items)))
    return [(key, value, unpack_record(value)) for key, value in pairs]


def _with_neighbours(
    source: SliceSource, items: list[int], folder: Path
) -> Callable[[], Iterator[bytes]]:
    """Return a function that lists these items' and their neighbours' keys, sorted on disk."""
    sorter = Sorter(folder, BytesCodec())
    for batch in batches(items):
        found = set(batch)
        for _, _, record in _records(source, batch):
            found.update(record.tails())
            if record.merged_into:
                found.add(int(record.merged_into[1:]))
        for *_, sources in source.arrivals(batch):
            found.update(sources)
        sorter.add(list(map(item_key, sorted(found))))
    return lambda: (key for key, _ in groupby(sorted_entries(sorter)))


def _outlines(source: SliceSource, keys: Iterator[bytes]) -> Iterator[Pair]:
    while batch := list(islice(keys, _BATCH)):
        yield from ((key, without_facts(value)) for key, value in source.packed_records(batch))


def _write_incoming(source: SliceSource, items: list[int], writer: StoreWriter) -> set[str]:
    """Return the relations that were written."""
    incoming = IncomingWriter(writer)
    codes: set[int] = set()
    for rows in filter(None, map(source.arrivals, batches(items))):
        tails, relations, totals, sources = zip(*rows, strict=True)
        incoming.add_rows(tails, relations, totals, map(len, sources))
        incoming.add_sources(chain.from_iterable(sources))
        codes.update(relations)
    incoming.finish()
    return set(map(relation_name, codes))


def _write_entities(
    source: SliceSource,
    items: list[int],
    outlines: Iterator[Pair],
    relations: set[str],
    writer: StoreWriter,
    scratch: Path,
) -> None:
    """The items go through a sorter, as the properties and units that they use sort among them."""
    whole, names, titles = (
        Sorter(scratch / name, BytesCodec()) for name in ("records", "names", "titles")
    )
    units: set[int] = set()
    for batch in batches(items):
        records = _records(source, batch)
        whole.add([key + value for key, value, _ in records])
        relations.update(*[record.relations() for _, _, record in records])
        units.update(*[record.units() for _, _, record in records if record.quantities])
        name_entries, title_entries = index_entries(
            (key_number(key), record) for key, _, record in records if record.merged_into is None
        )
        names.add(name_entries)
        titles.add(title_entries)
    whole.add([key + value for key, value, _ in _records(source, sorted(units.difference(items)))])
    properties = sorted({entity_key(part) for name in relations for part in name.split(":")})
    writer.counts.properties = writer.append("entities", source.packed_records(properties))
    pairs = ((entry[:KEY_BYTES], entry[KEY_BYTES:]) for entry in sorted_entries(whole))
    by_key = groupby(merge(pairs, outlines, key=_KEY), _KEY)
    writer.counts.items = writer.append("entities", (next(same) for _, same in by_key))
    write_indexes(writer, sorted_entries(names), sorted_entries(titles))
