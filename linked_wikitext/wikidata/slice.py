"""The part of a knowledge base that a dataset needs, written as a store of its own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Protocol, TypeVar, runtime_checkable

import msgspec

from linked_wikitext.facts import Entity
from linked_wikitext.graph import Graph
from linked_wikitext.wikidata.incoming import IncomingWriter
from linked_wikitext.wikidata.indexes import index_entries, write_indexes
from linked_wikitext.wikidata.records import (
    STORABLE_ID,
    Record,
    entity_key,
    is_item_key,
    item_key,
    key_identifier,
    key_number,
    pack,
    relation_code,
    unpack_record,
)
from linked_wikitext.wikidata.runs import BytesCodec, Sorter, sorted_entries
from linked_wikitext.wikidata.store import Store
from linked_wikitext.wikidata.workspace import building
from linked_wikitext.wikidata.writer import StoreWriter

Value = TypeVar("Value")
Arrivals = tuple[int, int, list[int]]
"""For one tail: a relation's code, how many edges of it arrive, and the sources to list."""

_BATCH = 2000


class _Source(Protocol):
    def packed_record(self, key: bytes) -> bytes | None: ...
    def arrivals(self, tail: int) -> list[Arrivals]: ...


@runtime_checkable
class _Outlining(Protocol):
    def outlines(self, identifiers: Iterable[str]) -> dict[str, Entity]:
        """Entities with their names and title alone, which cost a remote source far less."""


def write_slice(graph: Graph, mentioned: Iterable[str], path: Path) -> None:
    """Write a store in which the mentioned items and their neighbours keep all their edges.

    It also names those items' units and properties. Where `graph` knows no incoming edges, the
    slice has the edges of the mentioned items, both ways, and only names for their neighbours.
    """
    items = {int(name[1:]) for name in set(mentioned) if _is_storable_item(name)}
    source: _Source
    if not graph.kb.knows_incoming:
        source = _OutgoingSource(graph, items)
    elif isinstance(graph.kb, Store):
        source = _StoreSource(graph.kb, graph.max_incoming)
    else:
        source = _PlainSource(graph)
    with building(path) as workspace, StoreWriter(workspace.data_file) as writer:
        kept = sorted(_with_neighbours(source, items))
        relations = _write_incoming(source, kept, writer)
        keys = sorted({*map(item_key, kept), *_vocabulary(source, kept, relations)})
        _write_entities(source, keys, writer, workspace.scratch)
        writer.finish(knows_incoming=graph.kb.knows_incoming, max_incoming=graph.max_incoming)


def _is_storable_item(identifier: str) -> bool:
    return identifier.startswith("Q") and STORABLE_ID.fullmatch(identifier) is not None


def _records(source: _Source, items: Iterable[int]) -> Iterator[Record]:
    return map(unpack_record, filter(None, map(source.packed_record, map(item_key, items))))


def _with_neighbours(source: _Source, items: set[int]) -> set[int]:
    ordered, found = sorted(items), set(items)
    for record in _records(source, ordered):
        found.update(record.tails())
        if record.merged_into:
            found.add(int(record.merged_into[1:]))
    for item in ordered:
        for _, _, sources in source.arrivals(item):
            found.update(sources)
    return found


def _write_incoming(source: _Source, kept: list[int], writer: StoreWriter) -> set[int]:
    """Return the codes of the relations written."""
    incoming = IncomingWriter(writer)
    codes: set[int] = set()
    for batch in _batches(kept):
        if rows := [(tail, *row) for tail in batch for row in source.arrivals(tail)]:
            tails, relations, totals, sources = zip(*rows, strict=True)
            incoming.add_rows(tails, relations, totals, map(len, sources))
            incoming.add_sources(chain.from_iterable(sources))
            codes.update(relations)
    incoming.finish()
    return codes


def _vocabulary(source: _Source, kept: list[int], codes: set[int]) -> set[bytes]:
    """The keys of the units and properties that the kept items' edges use."""
    units: set[int] = set()
    relations: set[str] = set()
    for record in _records(source, kept):
        relations.update(record.relations())
        if record.quantities:
            units.update(record.units())
    codes = codes.union(map(relation_code, relations))
    properties = {number for code in codes for number in divmod(code, 1 << 32) if number}
    return {*map(item_key, units), *(entity_key(f"P{number}") for number in properties)}


def _write_entities(source: _Source, keys: list[bytes], writer: StoreWriter, scratch: Path) -> None:
    names = Sorter(scratch / "names", BytesCodec())
    titles = Sorter(scratch / "titles", BytesCodec())
    for batch in _batches(keys):
        pairs = [(key, value) for key in batch if (value := source.packed_record(key))]
        writer.append("entities", pairs)
        items = [
            (key_number(key), unpack_record(value)) for key, value in pairs if is_item_key(key)
        ]
        writer.counts.properties += len(pairs) - len(items)
        items = [(number, record) for number, record in items if not record.merged_into]
        writer.counts.items += len(items)
        name_entries, title_entries = index_entries(items)
        names.add(name_entries)
        titles.add(title_entries)
    write_indexes(writer, sorted_entries(names), sorted_entries(titles))


class _StoreSource:
    """Copies records as they are stored."""

    def __init__(self, store: Store, cap: int) -> None:
        self._store, self._cap = store, cap

    def packed_record(self, key: bytes) -> bytes | None:
        return self._store.packed_record(key)

    def arrivals(self, tail: int) -> list[Arrivals]:
        return [
            (row.relation, row.total, self._store.sources(row) if row.total <= self._cap else [])
            for row in self._store.incoming_reader.rows(tail)
        ]


class _PlainSource:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def packed_record(self, key: bytes) -> bytes | None:
        identifier = key_identifier(key)
        entity = self._graph.kb.entity(identifier)
        return pack(Record.from_entity(entity, identifier)) if entity else None

    def arrivals(self, tail: int) -> list[Arrivals]:
        kb, item = self._graph.kb, f"Q{tail}"
        rows = []
        for relation, total in kb.incoming_counts(item).items():
            sources = kb.incoming(item, relation) if self._graph.reverses(item, relation) else ()
            rows.append((relation_code(relation), total, [int(name[1:]) for name in sources]))
        return sorted(rows)


class _OutgoingSource:
    """For a source that lists outgoing edges alone: those of the mentioned items, turned round."""

    def __init__(self, graph: Graph, items: set[int]) -> None:
        self._graph = graph
        self._packed: dict[str, bytes] = {}
        self._sources: dict[int, dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
        units: set[int] = set()
        named: set[str] = set()
        for identifier, entity in self._fetch(f"Q{number}" for number in items):
            self._keep(identifier, entity)
            record = Record.from_entity(entity, entity.id)
            units.update(record.units())
            named.update(tail for _, tail in entity.edges)
            named.update(part for name in record.relations() for part in name.split(":"))
            for relation, tails in record.edges:
                for tail in tails:
                    self._sources[tail][relation_code(relation)].add(int(entity.id[1:]))
        for identifier, entity in self._fetch(f"Q{number}" for number in units - items):
            self._keep(identifier, _without_facts(entity))
        for identifier, entity in self._fetch_names(named - self._packed.keys()):
            self._keep(identifier, _without_facts(entity))

    def packed_record(self, key: bytes) -> bytes | None:
        return self._packed.get(key_identifier(key))

    def arrivals(self, tail: int) -> list[Arrivals]:
        # The annotator saw no counts and so followed every edge. The slice must allow the same.
        cap = self._graph.max_incoming
        by_relation = self._sources.get(tail, {}) if cap else {}
        return [
            (code, min(len(sources), cap), sorted(sources))
            for code, sources in sorted(by_relation.items())
        ]

    def _keep(self, identifier: str, entity: Entity) -> None:
        for name in (identifier, entity.id):
            self._packed.setdefault(name, pack(Record.from_entity(entity, name)))

    def _fetch(self, identifiers: Iterable[str]) -> Iterator[tuple[str, Entity]]:
        for batch in _batches(sorted(identifiers)):
            self._graph.kb.prefetch(batch)
            yield from ((name, found) for name in batch if (found := self._graph.kb.entity(name)))

    def _fetch_names(self, identifiers: Iterable[str]) -> Iterator[tuple[str, Entity]]:
        if not isinstance(self._graph.kb, _Outlining):
            yield from self._fetch(identifiers)
            return
        for batch in _batches(sorted(identifiers)):
            yield from sorted(self._graph.kb.outlines(batch).items())


def _without_facts(entity: Entity) -> Entity:
    return msgspec.structs.replace(entity, edges=(), dates=(), quantities=())


def _batches(values: list[Value]) -> Iterator[list[Value]]:
    return (values[first : first + _BATCH] for first in range(0, len(values), _BATCH))
