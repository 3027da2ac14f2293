"""The tables in which every id and every relation of a corpus can be looked up."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from linked_wikitext.core.facts import (
    NEW,
    REFLEXIVE,
    REVERSE,
    Entity,
    Kind,
    kind_of,
    relation_parts,
)
from linked_wikitext.core.formats import DATASET
from linked_wikitext.core.graph import schema_of
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.dataset.tally import Tally
from linked_wikitext.lang.names import names_of, relation_label
from linked_wikitext.store.reader import Store
from linked_wikitext.util.files import read_lines
from linked_wikitext.util.progress import track
from linked_wikitext.util.stored import UNREADABLE

ENTITIES = "tables/entities.jsonl"
RELATIONS = "tables/relations.jsonl"

_Row = TypeVar("_Row")
_REMEMBERED_TYPES = 1 << 12
_MARKERS = {
    NEW: "No earlier mention has an edge to this one",
    REFLEXIVE: "The same entity was mentioned before",
}


class EntityRow(Struct, frozen=True, kw_only=True, gc=False):
    id: str
    kind: Kind
    label: str
    description: str | None
    types: list[str]
    type_labels: list[str]
    aliases: tuple[str, ...]
    article: str | None
    mention_count: int


class RelationRow(Struct, frozen=True, kw_only=True, gc=False):
    id: str
    label: str
    description: str | None
    aliases: tuple[str, ...]
    citation_count: int
    fact_count: int


def entity_rows(
    tallies: Collection[Tally], others: Iterable[str], kb: KnowledgeBase | None
) -> Iterator[EntityRow]:
    """Yield the most mentioned first. `others` are ids that records may use without a mention."""

    def count(identifier: str) -> int:
        return sum([tally.mentions.get(identifier, 0) for tally in tallies])

    read: Callable[[str], Entity | None] = (
        kb.outline if isinstance(kb, Store) else kb.entity if kb else lambda _: None
    )
    type_relation = schema_of(kb).type_relation if kb else ""
    is_private = kb is not None and schema_of(kb).is_own
    type_label = lru_cache(_REMEMBERED_TYPES)(lambda each: (read(each) or Entity(each)).label)
    identifiers = sorted(set(chain(others, *(tally.mentions for tally in tallies))))
    identifiers.sort(key=count, reverse=True)
    for identifier in identifiers:
        kind = kind_of(identifier)
        entity = (
            read(identifier) if kind == "entity" else Entity(identifier, names_of(kb, identifier))
        )
        entity = entity or Entity(identifier)
        types = entity.tails(type_relation)
        yield EntityRow(
            id=identifier,
            kind=kind,
            label=entity.label,
            description=None if is_private else entity.description,
            types=types,
            type_labels=list(map(type_label, types)),
            aliases=entity.names[1:],
            article=entity.title,
            mention_count=count(identifier),
        )


def relation_rows(tallies: Collection[Tally], kb: KnowledgeBase | None) -> Iterator[RelationRow]:
    """Most stated first, and then most cited."""
    cited = sum((Counter(tally.relations) for tally in tallies), Counter[str]())
    stated = sum((Counter(tally.stated) for tally in tallies), Counter[str]())
    for relation in sorted(cited | stated, key=lambda each: (-stated[each], -cited[each], each)):
        own = (kb and kb.entity(relation)) or Entity(relation)
        yield RelationRow(
            id=relation,
            label=relation_label(kb, relation),
            description=own.description or _notation(relation),
            aliases=own.names[1:],
            citation_count=cited[relation],
            fact_count=stated[relation],
        )


def _notation(relation: str) -> str | None:
    """What a relation means that is the corpus's own, and so has no entry in the graph."""
    if relation.startswith(REVERSE):
        return f"The mention has the edge {relation.removeprefix(REVERSE)} to its parent"
    main, *qualifier = relation_parts(relation)
    if qualifier:
        return f"The value of the qualifier {qualifier[0]} on a {main} statement of the subject"
    return _MARKERS.get(relation)


class Tables:
    """A dataset's own tables. For a corpus with none, they are made from one pass over it."""

    def __init__(self, dataset: Dataset, kb: KnowledgeBase | None) -> None:
        self._dataset, self._kb = dataset, kb
        self._stored = (
            dataset.path.is_dir() and ENTITIES in dataset.manifest.files and kb is dataset.store
        )

    def entities(self) -> Iterator[EntityRow]:
        if self._stored:
            rows = self._read(ENTITIES, EntityRow)
            is_private = self._kb is not None and schema_of(self._kb).is_own
            return (replace(row, description=None) for row in rows) if is_private else rows
        tally, others = self._counted
        return entity_rows([tally], others, self._kb)

    def relations(self) -> Iterator[RelationRow]:
        if self._stored:
            return self._read(RELATIONS, RelationRow)
        return relation_rows([self._counted[0]], self._kb)

    @cached_property
    def _counted(self) -> tuple[Tally, set[str]]:
        tally, others = Tally(), set[str]()
        with track("Counting documents") as advance:
            for record in self._dataset.records():
                tally.add(record)
                others.update(filter(None, [record.id]), *(a.parent_id for a in record.annotations))
                advance(1)
        return tally, others

    def _read(self, name: str, row: type[_Row]) -> Iterator[_Row]:
        path, decode = self._dataset.checked(name), msgspec.json.Decoder(row).decode
        try:
            yield from (decode(line) for _, line in read_lines(path))
        except UNREADABLE as error:
            raise DATASET.damaged(path, error) from error
