"""What a dataset may hold of a user's own graph, which may be private: what its texts mention."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import asdict, replace

from linked_wikitext.core.facts import Entity, kind_of
from linked_wikitext.core.schema import Schema
from linked_wikitext.store.layout import Origin
from linked_wikitext.store.own_graph import SortedEntities
from linked_wikitext.store.reader import Store
from linked_wikitext.store.workspace import building


def write_mentioned(store: Store, identifiers: Iterable[str], path: Path) -> Counter[str]:
    """Write a store of these entities' names, and of the facts whose two ends are both among them.

    Returns how many entities, edges and values that is.
    """
    mentioned, counts = set(identifiers), Counter[str]()
    relations: set[str] = set()
    for entity in _entities(store, mentioned):
        values = entity.literal_edges()
        relations.update(relation for relation, _ in (*entity.edges, *values))
        counts.update(entities=1, edges=len(entity.edges), values=len(values))

    def entities() -> Iterator[Entity]:
        yield from filter(None, map(store.entity, sorted(relations)))
        yield from _entities(store, mentioned)

    origin = store.summary.origin or Origin()
    with building(path) as workspace:
        SortedEntities(entities(), frozenset(relations), workspace).write(
            _narrowed(store.schema, relations, mentioned),
            replace(origin, sources=(), is_excerpt=True),
        )
    return counts


def _entities(store: Store, mentioned: set[str]) -> Iterator[Entity]:
    items = (each for each in sorted(mentioned) if kind_of(each) == "entity")
    for identifier in filter(store.schema.is_item, items):
        entity = store.entity(identifier) or Entity(identifier)
        yield replace(
            entity,
            description=None,
            edges=tuple(edge for edge in entity.edges if edge[1] in mentioned),
            dates=tuple(fact for fact in entity.dates if fact[1].id in mentioned),
            quantities=tuple(fact for fact in entity.quantities if fact[1].id in mentioned),
        )


def _narrowed(schema: Schema, relations: set[str], mentioned: set[str]) -> Schema:
    """Even the name of a relation or of a type may tell what the graph's owner keeps."""
    kept, fields = relations | mentioned, asdict(schema)
    for name, value in fields.items():
        if isinstance(value, dict):
            fields[name] = {key: each for key, each in value.items() if key in kept}
        elif isinstance(value, frozenset):
            fields[name] = value & kept
        elif isinstance(value, str):
            fields[name] = value if value in kept else ""
    fields["relations"] = frozenset(relations)
    return Schema(**fields)
