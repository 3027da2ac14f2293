"""What the annotator asks of a graph, whether a local store or the live site answers."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Protocol

from linked_wikitext.core.facts import Entity

MAX_CANDIDATES = 12

_WORD = re.compile(r"[^\W_]+|[&+#]")
_ASCII_LOWER = bytes(range(256)).lower()
_ASCII_DROPPED = bytes(code for code in range(128) if not _WORD.match(chr(code)))
_ACCENT = re.compile("[\u0300-\u036f]")


def name_key(name: str) -> str:
    """Fold case, accents, spacing and punctuation, so that `U.S.` and `US` share a key.

    Stores are indexed by it, so a change here is a change of their format.
    """
    if name.isascii():
        return name.encode().translate(_ASCII_LOWER, _ASCII_DROPPED).decode()
    return "".join(_WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFKD", name)).casefold()))


class KnowledgeBase(Protocol):
    """No answer depends on what was asked before, so a cache never changes a corpus.

    One whose ids are not Wikidata's also has a `schema`, and any may say if it `has_articles`.
    """

    @property
    def digest(self) -> str:
        """The digest changes when the content does."""

    @property
    def knows_incoming(self) -> bool:
        """This is false for the live site, which lists outgoing edges alone."""

    def entity(self, identifier: str) -> Entity | None:
        """An item or property, or None. For a merged id, the entity that it was merged into."""

    def prefetch(self, identifiers: Iterable[str]) -> None:
        """Say which entities are wanted next, so that a remote source can fetch them together."""

    def resolve_titles(self, titles: Iterable[str]) -> dict[str, str]:
        """Each article title that has an item, as given, with that item's id. Follows redirects."""

    def candidates(
        self, names: Iterable[str], near: Collection[str] = ()
    ) -> dict[str, tuple[str, ...]]:
        """Each name, as given, with the items that have a name or title of the same `name_key`.

        These are the `MAX_CANDIDATES` best known, best first, and then any others that an entity
        in `near` has an edge to. A name with no candidate is left out.
        """

    def incoming_counts(self, identifier: str) -> Mapping[str, int]:
        """How many items have an edge to this one, by relation. A hub costs nothing extra."""

    def incoming(self, identifier: str, relation: str) -> Sequence[str]:
        """The items that have this relation to this one."""
