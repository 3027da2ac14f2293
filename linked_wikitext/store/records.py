"""An entity as it is stored: a MessagePack array, under a key that sorts ids by number."""

import re
from itertools import groupby
from operator import itemgetter

from msgspec import Raw, Struct, msgpack

from linked_wikitext.core.facts import Date, Entity, Quantity

Pair = tuple[bytes, bytes]
"""A key and its value."""

KEY_BYTES = 9
STORABLE_ITEM = re.compile(r"Q[1-9][0-9]{0,17}")
STORABLE_ID = re.compile(STORABLE_ITEM.pattern + r"|P[1-9][0-9]{0,8}")
"""Item numbers fit 64 bits, and so do the two property numbers of a qualifier relation."""


class StoredEntity(Struct, array_like=True, omit_defaults=True, gc=False):
    """An `Entity` without its id, and with each relation once before its tails' numbers."""

    sitelinks: int = 0
    title: str | None = None
    names: tuple[str, ...] = ()
    edges: tuple[tuple[str, tuple[int, ...]], ...] = ()
    dates: tuple[tuple[str, Date], ...] = ()
    quantities: tuple[tuple[str, Quantity], ...] = ()
    symbols: tuple[str, ...] = ()
    merged_into: str | None = None
    description: str | None = None
    current: tuple[tuple[str, str], ...] = ()
    ended: tuple[tuple[str, str], ...] = ()
    """The last fields may be absent from a stored record, so a new one goes after them."""

    @classmethod
    def from_entity(cls, entity: Entity, identifier: str) -> "StoredEntity":
        """The record to keep under `identifier`, which is not the entity's id after a merge."""
        edges = tuple(
            (relation, tuple(int(tail[1:]) for _, tail in pairs))
            for relation, pairs in groupby(entity.edges, itemgetter(0))
        )
        return cls(
            entity.sitelinks,
            entity.title,
            entity.names,
            edges,
            entity.dates,
            entity.quantities,
            entity.symbols,
            None if entity.id == identifier else entity.id,
            entity.description,
            entity.current,
            entity.ended,
        )

    def to_entity(self, identifier: str) -> Entity:
        edges = [(relation, f"Q{tail}") for relation, tails in self.edges for tail in tails]
        return Entity(
            self.merged_into or identifier,
            self.names,
            self.title,
            self.sitelinks,
            tuple(edges),
            self.dates,
            self.quantities,
            self.symbols,
            self.description,
            self.current,
            self.ended,
        )

    def tails(self) -> list[int]:
        return [tail for _, tails in self.edges for tail in tails]

    def relations(self) -> list[str]:
        return [fact[0] for fact in self.edges + self.dates + self.quantities]

    def units(self) -> list[int]:
        return [int(quantity.unit[1:]) for _, quantity in self.quantities if quantity.unit]


pack = msgpack.Encoder().encode
unpack_record = msgpack.Decoder(StoredEntity).decode
_unpack_fields = msgpack.Decoder(list[Raw]).decode
_FACTS, _NO_FACTS = slice(3, 6), [Raw(pack(()))] * 3
_FIRST_RANK = StoredEntity.__struct_fields__.index("current")


def without_facts(packed: bytes) -> bytes:
    """A record with no edges, dates or quantities. None of it is decoded."""
    fields = _unpack_fields(packed)
    fields[_FACTS] = _NO_FACTS
    return pack(fields[:_FIRST_RANK])


def item_key(number: int) -> bytes:
    return b"Q" + number.to_bytes(8)


def entity_key(identifier: str) -> bytes:
    return identifier[0].encode() + int(identifier[1:]).to_bytes(8)


def key_number(key: bytes) -> int:
    return int.from_bytes(key[1:])


def key_identifier(key: bytes) -> str:
    return f"{key[0]:c}{key_number(key)}"


def is_item_key(key: bytes) -> bool:
    return key.startswith(b"Q")


def relation_code(relation: str) -> int:
    """`P39:P580` as one number: the statement's property above the qualifier's."""
    main, _, qualifier = relation.partition(":")
    return int(main[1:]) << 32 | int(qualifier[1:] or 0)


def relation_name(code: int) -> str:
    main, qualifier = divmod(code, 1 << 32)
    return f"P{main}:P{qualifier}" if qualifier else f"P{main}"
