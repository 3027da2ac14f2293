"""Reading a store: the `KnowledgeBase` that a dump, or a dataset's slice of one, gives."""

import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from hashlib import sha256
from itertools import islice
from os import PathLike
from pathlib import Path

import lmdb
import msgspec

from linked_wikitext.core.facts import Entity
from linked_wikitext.core.formats import STORE
from linked_wikitext.core.knowledge import name_key
from linked_wikitext.core.titles import normalise_title
from linked_wikitext.core.wikidata_schema import WIKIDATA
from linked_wikitext.store.incoming import IncomingReader, IncomingRow
from linked_wikitext.store.indexes import unpack_named
from linked_wikitext.store.layout import (
    DATA_FILE,
    SUMMARY_KEY,
    TABLES,
    WORK_FOLDER,
    StoreSummary,
    TableName,
    text_key,
)
from linked_wikitext.store.own_ids import OwnIds, with_ids
from linked_wikitext.store.records import (
    STORABLE_ID,
    STORABLE_ITEM,
    Pair,
    entity_key,
    key_identifier,
    pack,
    relation_name,
    unpack_record,
)
from linked_wikitext.store.writer import store_digest, used_bytes
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.progress import track

_CACHED = 1 << 14
_CACHED_NAMES = 1 << 16
_MAX_REDIRECT_HOPS = 4
_SOUGHT_BYTES = 255
_relation_name = lru_cache(_CACHED)(relation_name)


class ForeignDatabaseError(LinkedWikitextError):
    """A sound LMDB file that is not a store, and so is not ours to replace."""


class Store:
    """Use `open_store`: LMDB allows one open of a file in a process."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._environment = lmdb.open(
                str(path), readonly=True, lock=False, readahead=False, max_dbs=len(TABLES)
            )
        except lmdb.Error as error:
            raise self._damaged(str(error).rpartition(": ")[2]) from error
        try:
            self.summary = self._read_summary()
            self._tables = {
                table: self._environment.open_db(table.encode(), create=False)
                for table in self.summary.tables
            }
        except BaseException as error:
            self._environment.close()
            if isinstance(error, lmdb.Error | msgspec.DecodeError):
                raise self._damaged(error) from error
            raise
        self.schema = self.summary.schema or WIKIDATA
        self.own_ids = self.summary.schema and OwnIds(self.schema, partial(self._get, "ids"))
        """This translates a graph's own ids, since the tables know only Q and P numbers."""
        self.incoming_reader = IncomingReader(self._seek)
        self._entity = lru_cache(_CACHED)(self._read_entity)
        self._named = lru_cache(_CACHED_NAMES)(self._read_named)
        self._titled = lru_cache(_CACHED_NAMES)(self._read_titled)
        self._rows = lru_cache(_CACHED)(self._read_rows)
        self._counts = lru_cache(_CACHED)(self._read_counts)

    def __reduce__(self) -> tuple[Callable[[Path], "Store"], tuple[Path]]:
        return open_store, (self.path,)

    @property
    def digest(self) -> str:
        return self.summary.digest

    @property
    def knows_incoming(self) -> bool:
        return self.summary.knows_incoming

    @property
    def has_articles(self) -> bool:
        return self.summary.schema is None and self.summary.counts.titles > 0

    @property
    def entity_count(self) -> int:
        return self.summary.counts.items + self.summary.counts.properties

    def entity(self, identifier: str) -> Entity | None:
        return self._entity(identifier)

    def entities(self) -> Iterator[Entity]:
        """Every property and then every item, each in the order of their numbers."""
        with self._environment.begin(self._tables["entities"]) as transaction:
            for key, value in transaction.cursor():
                record = unpack_record(value)
                if record.merged_into is None:
                    yield self._translated(record.to_entity(key_identifier(key)))

    def articles(self) -> Iterator[Entity]:
        """The outline of each item that has a title."""
        with self._environment.begin(self._tables["titles"]) as transaction:
            for _, number in transaction.cursor():
                if entity := self.outline(self._own(f"Q{int.from_bytes(number)}")):
                    yield entity

    def outline(self, identifier: str) -> Entity | None:
        """An entity with no facts but its types. One pass over many of them fills no cache."""
        return self._read_entity(identifier, self.stored_id(self.schema.type_relation))

    def packed_records(self, keys: list[bytes]) -> list[Pair]:
        with self._environment.begin(self._tables["entities"]) as transaction:
            values = map(transaction.get, keys)
            return [(key, value) for key, value in zip(keys, values, strict=True) if value]

    def prefetch(self, identifiers: Iterable[str]) -> None:
        """A local read needs no notice."""

    def resolve_titles(self, titles: Iterable[str]) -> dict[str, str]:
        return {title: self._own(item) for title in titles if (item := self._titled(title))}

    def candidates(
        self, names: Iterable[str], near: Collection[str] = ()
    ) -> dict[str, tuple[str, ...]]:
        found = {}
        neighbours: set[str] | None = None
        for name in names:
            items, has_more = self._named(name)
            if has_more and near:
                if neighbours is None:
                    neighbours = self._tails(near)
                items += tuple(filter(neighbours.__contains__, self._lesser_known(name)))
            if items:
                found[name] = items
        return found

    def namesakes(self, names: Iterable[str]) -> dict[str, tuple[str, ...]]:
        """Return every item of each name, however many there are."""
        return {
            name: (*items, *self._lesser_known(name)) if self._named(name)[1] else items
            for name, items in self.candidates(names).items()
        }

    def begins_name(self, key: str) -> bool:
        """Whether some name's key starts with this one."""
        prefix = key.encode(errors="surrogatepass")
        following = self._seek("names", prefix[:_SOUGHT_BYTES])
        return following is not None and following[0].startswith(prefix)

    def incoming_counts(self, identifier: str) -> Mapping[str, int]:
        return self._counts(identifier)

    def incoming(self, identifier: str, relation: str) -> Sequence[str]:
        row = self._rows(identifier).get(relation)
        if row is None:
            return ()
        *_, total, start, listed = row
        self.check_cap(total)
        return self._items(self.incoming_reader.sources(start, listed))

    def stored_id(self, identifier: str) -> str:
        return self.own_ids.stored(identifier) if self.own_ids else identifier

    def check_cap(self, max_incoming: int) -> None:
        """Refuse a cap under which a slice would silently lack edges."""
        own = self.summary.max_incoming
        if own is not None and max_incoming > own:
            raise LinkedWikitextError(
                f"{self.path} is a dataset's slice, which lists incoming edges only where at most "
                f"{own} arrive. Lower --max-incoming to that, or use the full knowledge base."
            )

    def check_digest(self) -> None:
        """Read every table, and refuse a store that is not as it was written."""
        digests = {table: sha256() for table in self._tables}
        try:
            with self._environment.begin() as transaction, track("Checking the store") as advance:
                for table, digest in digests.items():
                    pairs = map(pack, transaction.cursor(self._tables[table]))
                    while batch := b"".join(islice(pairs, _CACHED)):
                        digest.update(batch)
                        advance(len(batch))
        except lmdb.Error as error:
            raise self._damaged(error) from error
        if store_digest(self.summary, [each.digest() for each in digests.values()]) != self.digest:
            raise self._damaged("its content does not match its digest")

    def _own(self, stored: str) -> str:
        return self.own_ids.own(stored) if self.own_ids else stored

    def _items(self, numbers: list[int]) -> list[str]:
        stored = [f"Q{number}" for number in numbers]
        return list(map(self.own_ids.own, stored)) if self.own_ids else stored

    def _translated(self, entity: Entity) -> Entity:
        return with_ids(entity, self.own_ids.own) if self.own_ids else entity

    def _read_summary(self) -> StoreSummary:
        # Reading past the end of a mapped file would kill the process.
        if (self.path / DATA_FILE).stat().st_size < used_bytes(self._environment):
            raise self._damaged("it is cut short")
        with self._environment.begin() as transaction:
            raw = transaction.get(SUMMARY_KEY)
        if raw is None:
            raise ForeignDatabaseError(
                f"{self.path} holds an LMDB database that is not a knowledge base. "
                "Name another folder."
            )
        return STORE.decode(raw, StoreSummary, self.path / DATA_FILE)

    def _damaged(self, cause: object) -> LinkedWikitextError:
        return STORE.damaged(self.path / DATA_FILE, cause)

    def _get(self, table: TableName, key: bytes) -> bytes | None:
        try:
            with self._environment.begin(self._tables[table]) as transaction:
                value: bytes | None = transaction.get(key)
        except lmdb.Error as error:
            raise self._damaged(error) from error
        return value

    def _seek(self, table: TableName, key: bytes) -> Pair | None:
        try:
            with self._environment.begin(self._tables[table]) as transaction:
                cursor = transaction.cursor()
                return cursor.item() if cursor.set_range(key) else None
        except lmdb.Error as error:
            raise self._damaged(error) from error

    def _read_entity(self, identifier: str, only_relation: str | None = None) -> Entity | None:
        stored = self.stored_id(identifier)
        if not (
            value := STORABLE_ID.fullmatch(stored) and self._get("entities", entity_key(stored))
        ):
            return None
        try:
            record = unpack_record(value)
            if only_relation is not None:
                record.edges = tuple([edges for edges in record.edges if edges[0] == only_relation])
                record.dates = record.quantities = ()
            return self._translated(record.to_entity(stored))
        except (msgspec.DecodeError, UnicodeError) as error:
            raise self._damaged(error) from error

    def _read_titled(self, title: str) -> str | None:
        item = self._item_of_title(title)
        if item is None and (spelled := normalise_title(title)) != title:
            return self._item_of_title(spelled)
        return item

    def _item_of_title(self, title: str) -> str | None:
        """A title is tried before its target, so a redirect with an item of its own keeps it."""
        for _ in range(_MAX_REDIRECT_HOPS + 1):
            key = text_key(title)
            if number := self._get("titles", key):
                return f"Q{int.from_bytes(number)}"
            target = self._get("redirects", key) if self.summary.counts.redirects else None
            if target is None:
                break
            title = target.decode()
        return None

    def _read_named(self, name: str) -> tuple[tuple[str, ...], bool]:
        key = name_key(name)
        value = self._get("names", text_key(key)) if key else None
        if value is None:
            return (), False
        named = unpack_named(value)
        return tuple(self._items(named.best)), bool(named.rest)

    def _lesser_known(self, name: str) -> list[str]:
        value = self._get("names", text_key(name_key(name))) or b""
        return self._items(msgspec.msgpack.decode(unpack_named(value).rest, type=list[int]))

    def _tails(self, identifiers: Collection[str]) -> set[str]:
        entities = filter(None, map(self._entity, identifiers))
        return {tail for entity in entities for _, tail in entity.edges}

    def _read_rows(self, identifier: str) -> dict[str, IncomingRow]:
        if not STORABLE_ITEM.fullmatch(stored := self.stored_id(identifier)):
            return {}
        rows = self.incoming_reader.rows([int(stored[1:])])
        return {self._own(_relation_name(row[1])): row for row in rows}

    def _read_counts(self, identifier: str) -> dict[str, int]:
        return {relation: total for relation, (_, _, total, _, _) in self._rows(identifier).items()}


_open_stores: dict[tuple[int, int], Store] = {}
_opening = threading.Lock()


def open_store(path: str | PathLike[str]) -> Store:
    """The store in a folder. It is opened once a process, and again only if it is rebuilt."""
    folder = Path(path)
    try:
        status = (folder / DATA_FILE).stat()
    except (FileNotFoundError, NotADirectoryError):
        raise LinkedWikitextError(_why_absent(folder)) from None
    identity = (status.st_dev, status.st_ino)
    with _opening:
        if identity not in _open_stores:
            _open_stores[identity] = Store(folder.absolute())
        store = _open_stores[identity]
        store.path = folder.absolute()  # The folder may have been renamed since.
        return store


def holds_store(path: Path) -> bool:
    return (path / DATA_FILE).is_file()


def _why_absent(folder: Path) -> str:
    if folder.is_file():
        return (
            f"{folder} is a file, and a knowledge base is a folder. "
            "To make one from a dump, run: linked-wt2 kb build DUMP --kb DIR"
        )
    if (folder / WORK_FOLDER).is_dir():
        return (
            f"The knowledge base in {folder} is not finished. If its build has stopped, "
            "run the same `linked-wt2 kb build` again: it resumes."
        )
    if holds_store(folder / "kb"):
        return f"There is no knowledge base in {folder}. Did you mean {folder / 'kb'}?"
    return (
        f"There is no knowledge base in {folder}. Check the path, or build one with: "
        "linked-wt2 kb build DUMP --kb DIR"
    )
