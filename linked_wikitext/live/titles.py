"""What Wikipedia says of a title: where it leads, and which item it stands for."""

import time
from collections.abc import Iterable

from msgspec import Struct

from linked_wikitext.core.schema import is_wikidata_item
from linked_wikitext.core.titles import normalise_title, parse_title
from linked_wikitext.live.action_api import batches
from linked_wikitext.live.cache import Table
from linked_wikitext.live.client import Client
from linked_wikitext.live.gaps import to_fetch
from linked_wikitext.live.options import LiveOptions
from linked_wikitext.live.query import Found, QueriedPage, query_titles
from linked_wikitext.util.errors import LinkedWikitextError

DAYS_MISSING = 7
"""How long "no such page" is believed."""

_PROPERTIES = {"prop": "pageprops", "ppprop": "wikibase_item|disambiguation"}


class TitleFacts(Struct, frozen=True, array_like=True, gc=False):
    target: str | None = None
    """The page at the end of the redirects. None when there is none."""
    item: str | None = None
    """A redirect's own item, or else the target's."""
    namespace: int = 0
    disambiguation: bool = False
    missing_on: int = 0
    """The day, counted from 1970, on which there was no page."""


class TitleLookup:
    def __init__(self, options: LiveOptions, client: Client, with_gaps: bool = False) -> None:
        self._client, self._with_gaps = client, with_gaps
        self._site, self._is_offline = options.wikipedia_url, options.offline
        self._table = Table[TitleFacts](options.cache, self._site, "title", TitleFacts)

    def look_up(self, titles: Iterable[str]) -> dict[str, TitleFacts]:
        """Each title as given. Strings that cannot be titles are left out, and cost nothing."""
        spellings = {title: normalise_title(title) for title in titles}
        spellings = {given: title for given, title in spellings.items() if is_legal(title)}
        self._fetch(to_fetch(self._table, spellings.values(), self._with_gaps))
        facts = self._table.get(spellings.values())
        if expired := [title for title in facts if not self._is_offline and _is_old(facts[title])]:
            self._fetch(expired, again=True)
            facts |= self._table.get(expired)
        return {given: facts[title] for given, title in spellings.items() if title in facts}

    def _fetch(self, titles: list[str], again: bool = False) -> None:
        redirects: dict[str, Found] = {}
        for batch in batches(titles):
            found = query_titles(self._client, self._site, batch, _PROPERTIES | {"redirects": "1"})
            redirects |= {title: end for title, end in found.items() if end.redirected}
            direct = {t: _facts(end.page) for t, end in found.items() if not end.redirected}
            self._table.put(direct, again)
        # Following a redirect hides its own item, so the redirects are asked about once more.
        for batch in batches(redirects):
            own = query_titles(self._client, self._site, batch, _PROPERTIES)
            self._table.put(
                {t: _facts(redirects[t].page, _item(own[t].page)) for t in batch}, again
            )


def is_legal(title: str) -> bool:
    """Whether a normalised string can be a title."""
    try:
        return parse_title(title) == title
    except LinkedWikitextError:
        return False


def _today() -> int:
    return int(time.time() // (24 * 3600))


def _is_old(facts: TitleFacts) -> bool:
    return facts.target is None and _today() - facts.missing_on > DAYS_MISSING


def _facts(page: QueriedPage | None, own_item: str | None = None) -> TitleFacts:
    if page is None:
        return TitleFacts(item=own_item, missing_on=_today())
    disambiguation = "disambiguation" in page.properties
    return TitleFacts(page.title, own_item or _item(page), page.ns, disambiguation)


def _item(page: QueriedPage | None) -> str | None:
    item = str(page.properties.get("wikibase_item")) if page else ""
    return item if is_wikidata_item(item) else None
