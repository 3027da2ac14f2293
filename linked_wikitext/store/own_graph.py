"""Writing a store from entities that have ids of their own."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from linked_wikitext.core.facts import Entity
from linked_wikitext.core.schema import Schema
from linked_wikitext.store.layout import StoreSummary
from linked_wikitext.store.loading import load
from linked_wikitext.store.own_ids import OwnIds, with_ids
from linked_wikitext.store.records import KEY_BYTES, Pair, StoredEntity, entity_key
from linked_wikitext.store.runs import BytesCodec, Sorter, sorted_entries
from linked_wikitext.store.workspace import DumpError, building
from linked_wikitext.store.writer import StoreWriter
from linked_wikitext.util.pool import OrderedPool


def write_graph(entities: Iterable[Entity], schema: Schema, path: Path) -> StoreSummary:
    """Each entity comes once, in any order, and `schema.relations` lists every relation."""
    ids, count = OwnIds(schema, lambda _key: None), 0
    with building(path) as workspace, StoreWriter(workspace.data_file, schema) as writer:
        records = Sorter(workspace.scratch / "records", BytesCodec())
        spellings = Sorter(workspace.scratch / "ids", BytesCodec())
        for entity in entities:
            stored, count = with_ids(entity, ids.stored), count + 1
            records.add(
                [entity_key(stored.id) + StoredEntity.from_entity(stored, stored.id).packed()]
            )
            named = {entity.id, *(tail for _, tail in entity.edges)}
            spellings.add(sorted(entity_key(ids.stored(each)) + each.encode() for each in named))
        writer.append("ids", _pairs(spellings))
        load(_pairs(records), count, writer, OrderedPool(1), workspace.scratch)
        return writer.finish()


def _pairs(sorter: Sorter[list[bytes]]) -> Iterator[Pair]:
    for key, entries in groupby(sorted_entries(sorter), itemgetter(slice(KEY_BYTES))):
        first, *others = dict.fromkeys(entry[KEY_BYTES:] for entry in entries)
        if others:
            raise DumpError(f"{first[:80]!r} and {others[0][:80]!r} share a number. Rename one.")
        yield key, first
