"""The store's file, its tables and the summary that it carries."""

from hashlib import sha256
from typing import Literal, get_args

from msgspec import Struct

from linked_wikitext.core.formats import STORE

FORMAT = STORE.version
DATA_FILE = STORE.header_file
WORK_FOLDER = "data.mdb.building"
SUMMARY_KEY = b"linked-wt2"

Table = Literal["entities", "names", "titles", "redirects", "incoming", "sources"]
TABLES: tuple[Table, ...] = get_args(Table)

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
    """Those of a full store's edges whose tail it lacks."""


class Summary(Struct, frozen=True):
    format: int
    digest: str
    counts: Counts
    knows_incoming: bool
    max_incoming: int | None
    """The cap under which a slice was cut. None for a full store."""


def text_key(text: str) -> bytes:
    """A name or title as a key with no zero byte. One that LMDB would refuse is hashed."""
    key = text.encode(errors="surrogatepass")
    if 0 < len(key) <= _MAX_KEY_BYTES and 0 not in key:
        return key
    return b"\xff" + sha256(key).hexdigest().encode()  # No UTF-8 text starts with 0xFF.
