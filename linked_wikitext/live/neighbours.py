"""The names of the entities that others point at, 500 a request where `wbgetentities` gives 50."""

from collections.abc import Iterable, Mapping
from functools import partial

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from linked_wikitext.core.facts import Entity
from linked_wikitext.live.action_api import BATCH_SIZE, batches
from linked_wikitext.live.cache import Table
from linked_wikitext.live.client import Client
from linked_wikitext.live.entities import EntitySource
from linked_wikitext.live.options import LiveOptions

_LINKS_A_REQUEST = 500
_LONGEST_WHOLE_TERM = 251
"""The term store cuts a name at 255 bytes, between two characters."""
_MAX_CONTINUATIONS = 1000
_TERMS = {
    "action": "query",
    "prop": "entityterms",
    "wbetterms": "label|alias|description",
}
_OF_LINKS = {"generator": "links", "gplnamespace": "0", "gpllimit": "max"}


class _Terms(Struct):
    label: tuple[str, ...] = ()
    alias: tuple[str, ...] = ()
    description: tuple[str, ...] = ()


class _Page(Struct):
    title: str
    entityterms: _Terms = field(default_factory=_Terms)


class _Query(Struct):
    pages: list[_Page] = []


class _Reply(Struct):
    query: _Query = field(default_factory=_Query)
    continuation: dict[str, str | int] = field(name="continue", default={})


class NeighbourNames:
    def __init__(
        self, options: LiveOptions, client: Client, source: EntitySource, with_gaps: bool
    ) -> None:
        self._source, self._with_gaps = source, with_gaps
        # The API reads one language at a time, and a name for all languages is filed under `mul`.
        self._english = _TermSource(options, client, "en", "terms")
        self._common = _TermSource(options, client, "mul", "terms-mul")

    def of(self, parents: Iterable[Entity]) -> dict[str, Entity]:
        """Each tail that exists, with no title and no facts. A merged id has its target."""
        tails = {parent.id: [tail for _, tail in parent.edges] for parent in parents}
        wanted = list(dict.fromkeys(tail for own in tails.values() for tail in own))
        for source in () if self._with_gaps else (self._english, self._common):
            source.fetch(tails, wanted)
        english, common = self._english.table.get(wanted), self._common.table.get(wanted)
        found = {}
        for one, entity in english.items():
            more = shared.names if (shared := common.get(one)) else ()
            if entity and not any(map(_may_be_cut, (*entity.names, *more))):
                found[one] = replace(entity, names=tuple(dict.fromkeys((*entity.names, *more))))
        # With no English label, an id may have a `mul` one, be merged, or be gone.
        others = self._source.outlines(one for one in wanted if one not in found)
        return found | {one: replace(entity, title=None) for one, entity in others.items()}


def _may_be_cut(name: str) -> bool:
    return len(name.encode()) > _LONGEST_WHOLE_TERM


class _TermSource:
    def __init__(self, options: LiveOptions, client: Client, language: str, kind: str) -> None:
        self._client, self._site, self._language = client, options.wikidata_url, language
        self.table = Table[Entity | None](options.cache, self._site, kind, Entity | None)

    def fetch(self, tails: Mapping[str, list[str]], wanted: list[str]) -> None:
        lacking, worth_listing = set(self.table.lacking(wanted)), []
        for parent, own in tails.items():
            # Every link counts towards a reply's limit, also one whose name we have.
            new = lacking.intersection(own)
            if new and len(new) / BATCH_SIZE >= len(own) / _LINKS_A_REQUEST:
                worth_listing.append(parent)
                lacking -= new
        for batch in batches(worth_listing):
            self._ask({"titles": "|".join(batch), **_OF_LINKS}, f"the neighbours of {batch[0]}")
        for batch in batches(self.table.lacking(wanted)):
            self._ask({"titles": "|".join(batch)}, f"the names of {batch[0]}")
            self.table.put(dict.fromkeys(batch))

    def _ask(self, which: Mapping[str, str], what: str) -> None:
        read, continuation = partial(msgspec.json.decode, type=_Reply), dict[str, str]()
        for _ in range(_MAX_CONTINUATIONS):
            asked = {**_TERMS, "wbetlanguage": self._language, **which, **continuation}
            reply = self._client.call(self._site, asked, read, what)
            continuation = {name: str(value) for name, value in reply.continuation.items()}
            found = {page.title: _entity(page, self._language) for page in reply.query.pages}
            # A reply that ran out of room lists pages whose terms come in the next.
            is_partial = "wbetcontinue" in continuation
            self.table.put({one: each for one, each in found.items() if each or not is_partial})
            if not continuation:
                return


def _entity(page: _Page, language: str) -> Entity | None:
    terms = page.entityterms
    names = tuple(dict.fromkeys((*terms.label, *terms.alias)))
    description = next(iter(terms.description), None)
    is_named = terms.label if language == "en" else names
    return Entity(page.title, names, description=description) if is_named else None
