"""The layers of a build and their rows. A row carries its page's number in the shard."""

from types import NoneType

from msgspec import Struct

from linked_wikitext.core.corpus import Annotation, Fact
from linked_wikitext.core.document import Cluster, Document, Link, Mention, RawPage
from linked_wikitext.dataset.anchor_table import PageAnchors
from linked_wikitext.dataset.tally import Tally
from linked_wikitext.run.recipe.revisions import Pin
from linked_wikitext.run.shards.layers import Layer

STAGES = ("fetch", "extract", "link", "coref", "expand", "judge", "emit")


class Gathered(Struct, frozen=True):
    """The whole input, once it is in shards."""

    shards: int
    digest: str


class Entry(Struct, frozen=True, array_like=True):
    """What decides whether a page is kept, and in which split."""

    number: int
    origin: str
    name: str | None
    """The title that it was filed or requested under."""
    title: str
    revision: int | None
    from_wiki: bool
    """A wiki has one page of a title, where a user may have many texts."""
    other_language: str | None = None
    digest: bytes = b""
    """A later build knows the page by this digest of it as it was read."""
    page_id: int | None = None
    withdrawal: str | None = None
    """A `deleted` or `hidden` line has no document, and outranks the page's other copies."""
    text_digest: str | None = None
    """A text with no title is placed in a split by this digest of its words."""


class Chosen(Struct, frozen=True):
    """A shard's pages that go on to be annotated."""

    splits: dict[int, str]


class Selection(Struct, frozen=True):
    """What the choice of pages found, over all shards."""

    kept: int
    failed: int
    """The pages that were wanted and could not be read."""
    unlisted: int
    moved: int
    moved_examples: list[str]
    foreign: int = 0
    """The pages that were kept although they do not seem to be English."""
    foreign_example: str = ""


class Content(Struct, frozen=True):
    """What a shard's records are about and what they mention, for the slice and the card."""

    subjects: list[str]
    tallies: dict[str, Tally]
    rejections: dict[str, int]


FETCH = Layer("fetch", tuple[int, RawPage], NoneType)
GATHER = Layer("gather", NoneType, Gathered)
EXTRACT = Layer("extract", tuple[int, Document], list[Entry])
CHOOSE = Layer("choose", Pin, Chosen)
SELECT = Layer("select", NoneType, Selection)
ANCHORS = Layer("anchors", PageAnchors, NoneType)
LINK = Layer("link", tuple[int, str | None, tuple[Link, ...], tuple[Mention, ...]], NoneType)
COREF = Layer("coref", tuple[int, tuple[Cluster, ...]], NoneType)
# A row counts its rejections by rule.
EXPAND = Layer("expand", tuple[int, tuple[Annotation, ...], dict[str, int]], NoneType)
# Each split's lines of JSONL are a part, as are the `Content` and the facts. Its summary counts
# the lines.
JUDGE = Layer("judge", bytes, dict[str, int])
CONTENT = Layer("judge", Content, dict[str, int])
CONTENT_PART = "content"
FACTS = Layer("judge", tuple[int, tuple[Fact, ...]], dict[str, int])
EMIT = Layer("emit", NoneType, dict[str, tuple[int, int]])
