"""Writing a store from entities that have ids of their own."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from linked_wikitext.core.facts import Entity
from linked_wikitext.core.schema import Ids, Schema
from linked_wikitext.store.layout import Origin, StoreSummary
from linked_wikitext.store.loading import load
from linked_wikitext.store.own_ids import OwnIds, with_ids
from linked_wikitext.store.records import KEY_BYTES, Pair, StoredEntity, entity_key, pack
from linked_wikitext.store.runs import BytesCodec, Sorter, sorted_entries
from linked_wikitext.store.workspace import DumpError, Workspace
from linked_wikitext.store.writer import StoreWriter
from linked_wikitext.util.pool import OrderedPool
from linked_wikitext.util.progress import track


class SortedEntities:
    """Each entity comes once, in any order, and so does every tail.

    The schema is not needed until all have been read.
    """

    def __init__(self, entities: Iterable[Entity], relations: Ids, workspace: Workspace) -> None:
        ids = OwnIds(Schema(relations=relations), lambda _key: None)
        self._workspace, self._count = workspace, 0
        self._records = Sorter(workspace.scratch / "records", BytesCodec())
        self._spellings = Sorter(workspace.scratch / "ids", BytesCodec())
        with track("Gathering each entity's facts") as advance:
            for entity in entities:
                stored = with_ids(entity, ids.stored)
                key, record = entity_key(stored.id), StoredEntity.from_entity(stored, stored.id)
                self._records.add([key + pack(record)])
                self._spellings.add([key + entity.id.encode()])
                self._count += 1
                advance(1)

    def write(self, schema: Schema, origin: Origin | None = None) -> StoreSummary:
        workspace = self._workspace
        with StoreWriter(workspace.data_file, schema) as writer:
            writer.append("ids", _pairs(self._spellings))
            load(_pairs(self._records), self._count, writer, OrderedPool(1), workspace.scratch)
            return writer.finish(origin=origin)


def _pairs(sorter: Sorter[list[bytes]]) -> Iterator[Pair]:
    for key, entries in groupby(sorted_entries(sorter), itemgetter(slice(KEY_BYTES))):
        first, *others = dict.fromkeys(entry[KEY_BYTES:] for entry in entries)
        if others:
            raise DumpError(f"{first[:80]!r} and {others[0][:80]!r} share a number. Rename one.")
        yield key, first
