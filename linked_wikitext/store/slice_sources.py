"""Where a slice's records and incoming edges come from, for each kind of knowledge base."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar, runtime_checkable

import msgspec

from linked_wikitext.core.facts import Entity
from linked_wikitext.core.graph import Graph
from linked_wikitext.store.reader import Store
from linked_wikitext.store.records import Pair, StoredEntity, key_identifier, pack, relation_code

Value = TypeVar("Value")
ArrivalRow = tuple[int, int, int, list[int]]
"""A tail, a relation's code, how many edges of it arrive, and the sources to list."""

_BATCH = 2000


class SliceSource(Protocol):
    def packed_records(self, keys: list[bytes]) -> list[Pair]:
        """Return the records of those keys that exist."""

    def arrivals(self, tails: list[int]) -> list[ArrivalRow]:
        """Return the incoming edges of sorted tails, in order."""


@runtime_checkable
class _Outlining(Protocol):
    def outlines(self, identifiers: Iterable[str]) -> dict[str, Entity]:
        """Entities with their names and title alone, which cost a remote source far less."""

    def neighbours(self, identifiers: Iterable[str]) -> dict[str, Entity]:
        """What these entities point at, with their names alone, which cost less still."""


def source_for(graph: Graph, mentioned: list[int]) -> SliceSource:
    if isinstance(graph.kb, Store):
        return StoreSource(graph.kb, graph.max_incoming)
    return _OutgoingSource(graph, {f"Q{number}" for number in mentioned})


def batches(values: list[Value]) -> Iterator[list[Value]]:
    return (values[first : first + _BATCH] for first in range(0, len(values), _BATCH))


class StoreSource:
    """This source copies records as they are stored."""

    def __init__(self, store: Store, cap: int) -> None:
        self._store, self._cap = store, cap

    def packed_records(self, keys: list[bytes]) -> list[Pair]:
        return self._store.packed_records(keys)

    def arrivals(self, tails: list[int]) -> list[ArrivalRow]:
        reader = self._store.incoming_reader
        return [
            (tail, relation, total, reader.sources(start, listed) if total <= self._cap else [])
            for tail, relation, total, start, listed in reader.rows(tails)
        ]


class _OutgoingSource:
    """The live site lists only outgoing edges, so the mentioned items' are turned round."""

    def __init__(self, graph: Graph, items: set[str]) -> None:
        self._graph = graph
        self._packed: dict[str, bytes] = {}
        self._sources: dict[int, dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
        units: set[str] = set()
        named: set[str] = set()
        neighbours = graph.kb.neighbours(sorted(items)) if isinstance(graph.kb, _Outlining) else {}
        for identifier, entity in self._fetch(items, graph.settled):
            self._keep(identifier, entity)
            record = StoredEntity.from_entity(entity, entity.id)
            units.update(f"Q{unit}" for unit in record.units())
            named.update(part for name in record.relations() for part in name.split(":"))
            for relation, tail in entity.edges:
                named.add(tail)
                self._sources[int(tail[1:])][relation_code(relation)].add(int(entity.id[1:]))
        for identifier, entity in self._fetch(units - items, graph.kb.entity):
            self._keep(identifier, _without_facts(entity))
        for identifier, entity in sorted(neighbours.items()):
            self._keep(identifier, entity)
        for identifier, entity in self._fetch_names(named - self._packed.keys()):
            self._keep(identifier, _without_facts(entity))

    def packed_records(self, keys: list[bytes]) -> list[Pair]:
        return [(key, value) for key in keys if (value := self._packed.get(key_identifier(key)))]

    def arrivals(self, tails: list[int]) -> list[ArrivalRow]:
        # The annotator saw no counts and so followed every edge. The slice must allow the same.
        cap = self._graph.max_incoming
        return [
            (tail, code, min(len(sources), cap), sorted(sources))
            for tail in (tails if cap else ())
            for code, sources in sorted(self._sources.get(tail, {}).items())
        ]

    def _keep(self, identifier: str, entity: Entity) -> None:
        for name in (identifier, entity.id):
            self._packed.setdefault(name, pack(StoredEntity.from_entity(entity, name)))

    def _fetch(
        self, identifiers: Iterable[str], read: Callable[[str], Entity | None]
    ) -> Iterator[tuple[str, Entity]]:
        for batch in batches(sorted(identifiers)):
            self._graph.kb.prefetch(batch)
            yield from ((name, found) for name in batch if (found := read(name)))

    def _fetch_names(self, identifiers: Iterable[str]) -> Iterator[tuple[str, Entity]]:
        if not isinstance(self._graph.kb, _Outlining):
            yield from self._fetch(identifiers, self._graph.kb.entity)
            return
        for batch in batches(sorted(identifiers)):
            yield from sorted(self._graph.kb.outlines(batch).items())


def _without_facts(entity: Entity) -> Entity:
    return msgspec.structs.replace(entity, edges=(), dates=(), quantities=(), current=(), ended=())
