"""Articles from Wikipedia's REST API: by title, by URL, by revision or as of a day."""

import re
from collections.abc import Iterable
from datetime import date
from functools import cache
from urllib.parse import quote

from linked_wikitext.core.document import RawPage
from linked_wikitext.core.titles import normalise_title, parse_title
from linked_wikitext.live.cache import Table
from linked_wikitext.live.client import Client, client_for
from linked_wikitext.live.failures import (
    PageUnavailable,
    PassingFailure,
    PersistentFault,
    ReplyTooLarge,
)
from linked_wikitext.live.options import LiveOptions
from linked_wikitext.live.query import query_titles
from linked_wikitext.live.titles import TitleLookup, is_legal
from linked_wikitext.live.transport import Reply
from linked_wikitext.util.errors import PageError
from linked_wikitext.util.zstd import zstd

_REVISION_IN_URL = re.compile(
    r"(?:https?://)?en\.(?:m\.)?wikipedia\.org/(?:\S*[?&]oldid="
    r"|wiki/Special:(?:Perma(?:nent)?Link|Redirect/revision)/|api/rest_v1/page/html/[^/]+/)"
    r"([1-9][0-9]{0,17})(?:[&#]\S*)?",
    re.IGNORECASE,
)
_REVISION_IN_PAGE = re.compile(rb'<html[^>]* about="[^"]*/revision/([0-9]{1,18})"')
_REDIRECT_STUB = re.compile(rb'<link[^>]* rel="mw:PageProp/redirect"')
_NO_REVISION = 0
_REFUSALS_OF_ONE_PAGE = (400, 413, 414, 422)


def fetch_page(options: LiveOptions, title: str, revision: int | None = None) -> RawPage:
    """An article, followed if it has moved. A `revision` wins over the title and `as_of`.

    Raises `PageError` for a page that is gone, and `LinkedWikitextError` when the site fails.
    """
    if not is_legal(normalise_title(title)):
        raise _gone(title)
    wikipedia = _wikipedia(options)
    try:
        if revision is not None:
            content = wikipedia.revision(title, revision)
        elif options.as_of is not None:
            content = wikipedia.as_of(title, options.as_of)
        else:
            content = wikipedia.latest(title)
    except ReplyTooLarge as error:
        raise PageError(f"{title}: {error}. Leave this page out.") from error
    return RawPage(origin=title, kind="html", content=content, name=title)


def fetch_typed(options: LiveOptions, typed: str) -> RawPage:
    """The page that a user means by a title, an article's URL or the URL of one revision."""
    if (permalink := _REVISION_IN_URL.fullmatch(typed.strip())) is None:
        return fetch_page(options, parse_title(typed))
    # Such a URL may hold no title, and the REST API goes by the revision alone.
    return fetch_page(options, f"Revision {permalink[1]}", int(permalink[1]))


def prefetch_pages(options: LiveOptions, titles: Iterable[str]) -> None:
    """Look titles up together, which saves `fetch_page` a request for each."""
    _wikipedia(options).titles.look_up(titles)


class _Wikipedia:
    def __init__(self, options: LiveOptions, client: Client) -> None:
        self.titles = TitleLookup(options, client)
        self._client = client
        self._site = options.wikipedia_url
        self._html = Table[bytes](options.cache, self._site, "html", bytes)
        self._revisions = Table[int](options.cache, self._site, "revision", int)

    def latest(self, title: str) -> bytes:
        facts = self.titles.look_up([title])[title]
        if facts.target is None:
            raise _gone(title)
        if facts.disambiguation:
            raise PageError(
                f"{title} is a disambiguation page on Wikipedia. Name one of the articles it lists."
            )
        if facts.namespace != 0:
            raise PageError(f"{title} leads to {facts.target}, which is no article. Name one.")
        key = f"latest|{normalise_title(title)}"
        if self._revisions.lacking([key]):
            content = self._download(
                facts.target, _page_path(facts.target), f"the page {facts.target!r}"
            )
            # Filed under its revision, so that a rebuild from that revision needs no request.
            revision = _revision_of(content)
            self._html.put({_page_key(title, revision): zstd.compress(content)})
            self._revisions.put({key: revision})
        return self.revision(title, self._revisions.get([key])[key])

    def as_of(self, title: str, day: date) -> bytes:
        """An article that was merged since has its history here. One that moved took it along."""
        facts = self.titles.look_up([title])[title]
        if facts.target is None:
            raise _gone(title)
        for place in dict.fromkeys((normalise_title(title), facts.target)):
            if revision := self._revision_on(place, day):
                content = self.revision(title, revision)
                if not _REDIRECT_STUB.search(content):
                    return content
        raise PageError(f"{title} was no article yet on {day}. Give a later --as-of date.")

    def revision(self, title: str, revision: int) -> bytes:
        key = _page_key(title, revision)
        if self._html.lacking([key]):
            content = self._download(title, f"revision/{revision}", f"revision {revision}")
            if (sent := _revision_of(content)) not in (revision, _NO_REVISION):
                raise PageError(
                    f"{title}: Wikipedia sent revision {sent} in place of {revision}. Leave it out."
                )
            self._html.put({key: zstd.compress(content)})
        return zstd.decompress(self._html.get([key])[key])

    def _revision_on(self, title: str, day: date) -> int:
        key = f"{day}|{title}"
        if self._revisions.lacking([key]):
            parameters = {
                "prop": "revisions",
                "rvlimit": "1",
                "rvdir": "older",
                "rvstart": f"{day}T23:59:59Z",
                "rvprop": "ids|timestamp",
            }
            # The continuation of this query would walk through the page's whole history.
            found = query_titles(self._client, self._site, [title], parameters, whole=False)
            page = found[title].page
            revision = page.revisions[0].revid if page and page.revisions else None
            self._revisions.put({key: revision or _NO_REVISION})
        return self._revisions.get([key])[key]

    def _download(self, title: str, resource: str, what: str) -> bytes:
        def read(reply: Reply) -> bytes:
            # The REST API explains itself in JSON. A gateway, or a site without that API, does not.
            is_from_api = reply.body.lstrip().startswith(b"{")
            if reply.status == 404 and is_from_api:
                raise PageError(f"{title}: Wikipedia no longer has {what}. Leave it out.")
            if reply.status == 403 and is_from_api:
                raise PageError(f"{title}: Wikipedia hides {what}. Take another revision.")
            if reply.status in _REFUSALS_OF_ONE_PAGE:
                raise PersistentFault(str(self._client.refusal(self._site, reply)))
            if reply.status != 200:
                raise self._client.refusal(self._site, reply)
            if b"</html>" not in reply.body:
                raise PassingFailure("a page that is cut short or is no HTML")
            return reply.body

        try:
            return self._client.get(self._site, f"/w/rest.php/v1/{resource}/html", read, what)
        except PersistentFault as error:
            raise PageUnavailable(f"{title}: {error}") from error


@cache
def _wikipedia(options: LiveOptions) -> _Wikipedia:
    return _Wikipedia(options, client_for(options))


def _page_path(title: str) -> str:
    return f"page/{quote(title.replace(' ', '_'), safe='')}"


def _page_key(title: str, revision: int) -> str:
    return f"{revision}|{normalise_title(title)}"


def _revision_of(content: bytes) -> int:
    found = _REVISION_IN_PAGE.search(content)
    return int(found[1]) if found else _NO_REVISION


def _gone(title: str) -> PageError:
    return PageError(
        f"Wikipedia has no page {title!r}. Check the spelling and the capitals; "
        "it may have been deleted. If it is new, give --refresh."
    )
