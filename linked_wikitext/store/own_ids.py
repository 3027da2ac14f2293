"""Ids that are not Wikidata's. A store files them under numbers, and its `ids` table leads back."""

from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2b

from msgspec.structs import replace

from linked_wikitext.core.facts import Entity
from linked_wikitext.core.schema import Schema
from linked_wikitext.store.records import entity_key

_CACHED = 1 << 16


class OwnIds:
    """An item's number is a hash of its id, so numbering a huge graph takes no memory."""

    def __init__(self, schema: Schema, look_up: Callable[[bytes], bytes | None]) -> None:
        relations = sorted(schema.relations or ())
        self._numbered = {relation: f"P{number}" for number, relation in enumerate(relations, 1)}
        self._relations = {stored: relation for relation, stored in self._numbered.items()}
        self._look_up = look_up
        self.own = lru_cache(_CACHED)(self._own)

    def stored(self, identifier: str) -> str:
        digest = blake2b(identifier.encode(errors="surrogatepass"), digest_size=8).digest()
        return self._numbered.get(identifier) or f"Q{1 + int.from_bytes(digest) % (10**18 - 1)}"

    def _own(self, stored: str) -> str:
        return self._relations.get(stored) or (self._look_up(entity_key(stored)) or b"").decode()


def with_ids(entity: Entity, renamed: Callable[[str], str]) -> Entity:
    """The entity under other ids. Units are Wikidata's in every graph, and stay."""
    return replace(
        entity,
        id=renamed(entity.id),
        edges=tuple((renamed(relation), renamed(tail)) for relation, tail in entity.edges),
        dates=tuple((renamed(relation), date) for relation, date in entity.dates),
        quantities=tuple((renamed(relation), value) for relation, value in entity.quantities),
    )
