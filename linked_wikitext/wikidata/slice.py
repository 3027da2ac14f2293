"""The part of a knowledge base that a dataset needs, written as a store of its own."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from linked_wikitext.graph import Graph
from linked_wikitext.wikidata.incoming import IncomingWriter
from linked_wikitext.wikidata.indexes import index_entries, write_indexes
from linked_wikitext.wikidata.records import (
    KEY_BYTES,
    STORABLE_ITEM,
    entity_key,
    item_key,
    key_number,
    relation_name,
    unpack_record,
)
from linked_wikitext.wikidata.runs import BytesCodec, Sorter, sorted_entries
from linked_wikitext.wikidata.slice_sources import Source, batches, source_for
from linked_wikitext.wikidata.store import Store
from linked_wikitext.wikidata.workspace import building
from linked_wikitext.wikidata.writer import StoreWriter


def write_slice(graph: Graph, mentioned: Iterable[str], path: Path) -> None:
    """Write a store in which the mentioned items and their neighbours keep all their edges.

    It also names those items' units and properties. Where `graph` knows no incoming edges, the
    slice has the edges of the mentioned items, both ways, and only names for their neighbours.
    """
    if isinstance(graph.kb, Store):
        graph.kb.check_cap(graph.max_incoming)
    items = sorted(int(name[1:]) for name in set(mentioned) if STORABLE_ITEM.fullmatch(name))
    source = source_for(graph, items)
    with building(path) as workspace, StoreWriter(workspace.data_file) as writer:
        kept = _with_neighbours(source, items)
        entities = _Entities(source, writer, workspace.scratch)
        entities.add_items(kept)
        entities.add_items(entities.units - kept)
        entities.relations.update(_write_incoming(source, kept, writer))
        entities.write()
        writer.finish(knows_incoming=graph.kb.knows_incoming, max_incoming=graph.max_incoming)


def _with_neighbours(source: Source, items: list[int]) -> set[int]:
    found = set(items)
    for batch in batches(items):
        for _, value in source.packed_records(list(map(item_key, batch))):
            record = unpack_record(value)
            found.update(record.tails())
            if record.merged_into:
                found.add(int(record.merged_into[1:]))
        for *_, sources in source.arrivals(batch):
            found.update(sources)
    return found


def _write_incoming(source: Source, items: set[int], writer: StoreWriter) -> Iterable[str]:
    """Return the relations that were written."""
    incoming = IncomingWriter(writer)
    codes: set[int] = set()
    for rows in filter(None, map(source.arrivals, batches(sorted(items)))):
        tails, relations, totals, sources = zip(*rows, strict=True)
        incoming.add_rows(tails, relations, totals, map(len, sources))
        incoming.add_sources(chain.from_iterable(sources))
        codes.update(relations)
    incoming.finish()
    return map(relation_name, codes)


class _Entities:
    """Gathers records and their index entries, and notes the units and relations that they use."""

    def __init__(self, source: Source, writer: StoreWriter, scratch: Path) -> None:
        self.units: set[int] = set()
        self.relations: set[str] = set()
        self._source = source
        self._writer = writer
        self._records = Sorter(scratch / "records", BytesCodec())
        self._names = Sorter(scratch / "names", BytesCodec())
        self._titles = Sorter(scratch / "titles", BytesCodec())

    def add_items(self, numbers: set[int]) -> None:
        for batch in batches(sorted(numbers)):
            pairs = self._source.packed_records(list(map(item_key, batch)))
            self._records.add([key + value for key, value in pairs])
            items = []
            for key, value in pairs:
                record = unpack_record(value)
                self.relations.update(record.relations())
                if record.quantities:
                    self.units.update(record.units())
                if record.merged_into is None:
                    items.append((key_number(key), record))
            names, titles = index_entries(items)
            self._names.add(names)
            self._titles.add(titles)
            self._writer.counts.items += len(items)

    def write(self) -> None:
        properties = {entity_key(part) for name in self.relations for part in name.split(":")}
        pairs = self._source.packed_records(sorted(properties))
        self._writer.counts.properties = self._writer.append("entities", pairs)
        entries = sorted_entries(self._records)
        self._writer.append("entities", ((e[:KEY_BYTES], e[KEY_BYTES:]) for e in entries))
        write_indexes(self._writer, sorted_entries(self._names), sorted_entries(self._titles))
