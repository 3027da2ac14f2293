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
_MAX_CONTINUATIONS = 1000
_TERMS = {
    "action": "query",
    "prop": "entityterms",
    "wbetterms": "label|alias|description",
    "wbetlanguage": "en",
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
        self._client, self._source, self._with_gaps = client, source, with_gaps
        self._site = options.wikidata_url
        self._table = Table[Entity | None](options.cache, self._site, "terms", Entity | None)

    def of(self, parents: Iterable[Entity]) -> dict[str, Entity]:
        """Each tail that exists, with no title and no facts. A merged id has its target."""
        tails = {parent.id: [tail for _, tail in parent.edges] for parent in parents}
        wanted = list(dict.fromkeys(tail for own in tails.values() for tail in own))
        if not self._with_gaps:
            self._fetch(tails, wanted)
        found = {one: entity for one, entity in self._table.get(wanted).items() if entity}
        # With no English label, an id may have a `mul` one, be merged, or be gone.
        others = self._source.outlines(one for one in wanted if one not in found)
        return found | {one: replace(entity, title=None) for one, entity in others.items()}

    def _fetch(self, tails: Mapping[str, list[str]], wanted: list[str]) -> None:
        lacking, worth_listing = set(self._table.lacking(wanted)), []
        for parent, own in tails.items():
            # Every link counts towards a reply's limit, also one whose name we have.
            new = lacking.intersection(own)
            if new and len(new) / BATCH_SIZE >= len(own) / _LINKS_A_REQUEST:
                worth_listing.append(parent)
                lacking -= new
        for batch in batches(worth_listing):
            self._ask({"titles": "|".join(batch), **_OF_LINKS}, f"the neighbours of {batch[0]}")
        for batch in batches(self._table.lacking(wanted)):
            self._ask({"titles": "|".join(batch)}, f"the names of {batch[0]}")
            self._table.put(dict.fromkeys(batch))

    def _ask(self, which: Mapping[str, str], what: str) -> None:
        read, continuation = partial(msgspec.json.decode, type=_Reply), dict[str, str]()
        for _ in range(_MAX_CONTINUATIONS):
            reply = self._client.call(self._site, {**_TERMS, **which, **continuation}, read, what)
            continuation = {name: str(value) for name, value in reply.continuation.items()}
            found = {page.title: _entity(page) for page in reply.query.pages}
            # A reply that ran out of room lists pages whose terms come in the next.
            is_partial = "wbetcontinue" in continuation
            self._table.put({one: each for one, each in found.items() if each or not is_partial})
            if not continuation:
                return


def _entity(page: _Page) -> Entity | None:
    terms = page.entityterms
    names = tuple(dict.fromkeys((*terms.label, *terms.alias)))
    description = next(iter(terms.description), None)
    return Entity(page.title, names, description=description) if terms.label else None
