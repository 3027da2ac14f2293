"""The store's file, its tables and the summary that it carries."""

from hashlib import sha256
from typing import Literal, get_args

from msgspec import Struct

from linked_wikitext.core.formats import STORE
from linked_wikitext.core.schema import Schema

DATA_FILE = STORE.header_file
WORK_FOLDER = "data.mdb.building"
SUMMARY_KEY = b"linked-wt2"

TableName = Literal["entities", "names", "titles", "redirects", "incoming", "sources", "ids"]
TABLES: tuple[TableName, ...] = get_args(TableName)

_MAX_KEY_BYTES = 255


class Counts(Struct):
    items: int = 0
    properties: int = 0
    titles: int = 0
    redirects: int = 0
    names: int = 0
    edges: int = 0
    """Edges between items that can be followed backwards."""
    dangling: int = 0
    """This many of a full store's edges have a tail that it lacks."""


class Origin(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    """What cards call the graph."""
    license: str | None = None
    sources: tuple[str, ...] = ()
    is_excerpt: bool = False
    """Whether this is only what a dataset's texts mention of a user's own graph."""


class StoreSummary(Struct, frozen=True, omit_defaults=True):
    format: int
    digest: str
    counts: Counts
    knows_incoming: bool
    max_incoming: int | None
    """The cap under which a slice was cut. None for a full store."""
    schema: Schema | None = None
    """Only a graph with ids of its own has a schema."""
    has_outlines: bool = False
    """Whether this is a slice whose neighbours have names and no facts."""
    origin: Origin | None = None
    """The origin is no part of the digest."""

    @property
    def tables(self) -> tuple[TableName, ...]:
        return tables_for(self.schema)


def tables_for(schema: Schema | None) -> tuple[TableName, ...]:
    return TABLES if schema else TABLES[:-1]


def text_key(text: str) -> bytes:
    """A name or title as a key with no zero byte. One that LMDB would refuse is hashed."""
    key = text.encode(errors="surrogatepass")
    if 0 < len(key) <= _MAX_KEY_BYTES and 0 not in key:
        return key
    return b"\xff" + sha256(key).hexdigest().encode()  # No UTF-8 text starts with 0xFF.
