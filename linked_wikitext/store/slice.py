"""The part of a knowledge base that a dataset needs, written as a store of its own."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from pathlib import Path

from linked_wikitext.core.graph import Graph
from linked_wikitext.store.incoming import IncomingWriter
from linked_wikitext.store.indexes import index_entries, write_indexes
from linked_wikitext.store.reader import Store
from linked_wikitext.store.records import (
    KEY_BYTES,
    STORABLE_ITEM,
    StoredEntity,
    entity_key,
    item_key,
    key_number,
    relation_name,
    unpack_record,
)
from linked_wikitext.store.runs import BytesCodec, Sorter, sorted_entries
from linked_wikitext.store.slice_sources import SliceSource, StoreSource, batches, source_for
from linked_wikitext.store.workspace import building
from linked_wikitext.store.writer import StoreWriter
from linked_wikitext.util.garbage import rare_collections

RunCounts = tuple[int, int]
Start = Callable[[Callable[[], RunCounts]], Callable[[], RunCounts]]
"""Begins a picklable task, perhaps in another process, and returns what waits for its result."""


def write_slice(
    graph: Graph, mentioned: Iterable[str], path: Path, start: Start | None = None
) -> None:
    """Write a store in which the mentioned items and their neighbours keep all their edges.

    It also names those items' units and properties. Where `graph` knows no incoming edges, the
    slice has the edges of the mentioned items, both ways, and only names for their neighbours.
    Sorting the names is half of the work, and `start` lets another process do it meanwhile.
    """
    store = graph.kb if isinstance(graph.kb, Store) else None
    if store:
        store.check_cap(graph.max_incoming)
        mentioned = map(store.stored_id, filter(store.schema.is_item, mentioned))
    schema = store.summary.schema if store else None
    items = sorted(int(name[1:]) for name in set(mentioned) if STORABLE_ITEM.fullmatch(name))
    source = source_for(graph, items)
    with building(path) as workspace, StoreWriter(workspace.data_file, schema) as writer:
        scratch = workspace.scratch.absolute()
        kept = _with_neighbours(source, items)
        sort_names = partial(_sort_names, source, kept, scratch)
        wait = start(sort_names) if start and isinstance(source, StoreSource) else sort_names
        relations = _write_incoming(source, kept, writer)
        _write_entities(source, kept, relations, writer, scratch)
        write_indexes(writer, *map(sorted_entries, _index_sorters(scratch, wait())))
        if store and store.own_ids:
            cited = [f"Q{number}" for number in _with_neighbours(source, kept)]
            spelt = map(str.encode, map(store.own_ids.own, cited))
            writer.append("ids", zip(map(entity_key, cited), spelt, strict=True))
        writer.finish(knows_incoming=graph.kb.knows_incoming, max_incoming=graph.max_incoming)


def _records(source: SliceSource, items: list[int]) -> list[tuple[bytes, bytes, StoredEntity]]:
    pairs = source.packed_records(list(map(item_key, items)))
    return [(key, value, unpack_record(value)) for key, value in pairs]


def _with_neighbours(source: SliceSource, items: list[int]) -> list[int]:
    found = set(items)
    for batch in batches(items):
        for _, _, record in _records(source, batch):
            found.update(record.tails())
            if record.merged_into:
                found.add(int(record.merged_into[1:]))
        for *_, sources in source.arrivals(batch):
            found.update(sources)
    return sorted(found)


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
    source: SliceSource, items: list[int], relations: set[str], writer: StoreWriter, scratch: Path
) -> None:
    """The items go through a sorter, as the properties and units that they use sort among them."""
    sorter = Sorter(scratch / "records", BytesCodec())
    units: set[int] = set()
    for batch in batches(items):
        records = _records(source, batch)
        sorter.add([key + value for key, value, _ in records])
        relations.update(*[record.relations() for _, _, record in records])
        units.update(*[record.units() for _, _, record in records if record.quantities])
    unit_records = _records(source, sorted(units.difference(items)))
    sorter.add([key + value for key, value, _ in unit_records])
    properties = sorted({entity_key(part) for name in relations for part in name.split(":")})
    writer.counts.properties = writer.append("entities", source.packed_records(properties))
    writer.counts.items = writer.append(
        "entities", ((entry[:KEY_BYTES], entry[KEY_BYTES:]) for entry in sorted_entries(sorter))
    )


def _index_sorters(scratch: Path, runs: RunCounts = (0, 0)) -> list[Sorter[list[bytes]]]:
    names, titles = runs
    return [
        Sorter(scratch / "names", BytesCodec(), names),
        Sorter(scratch / "titles", BytesCodec(), titles),
    ]


def _sort_names(source: SliceSource, items: list[int], scratch: Path) -> RunCounts:
    names, titles = _index_sorters(scratch)
    with rare_collections():
        for batch in batches(items):
            name_entries, title_entries = index_entries(
                (key_number(key), record)
                for key, _, record in _records(source, batch)
                if record.merged_into is None
            )
            names.add(name_entries)
            titles.add(title_entries)
    names.spill()
    titles.spill()
    return names.runs, titles.runs
