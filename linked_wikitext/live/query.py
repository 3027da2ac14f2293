"""`action=query`: following a title through normalisation and redirects to its page."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType, field
from msgspec.structs import replace

from linked_wikitext.live.client import Client
from linked_wikitext.live.failures import PassingFailure

Flag = bool | str | UnsetType
"""A flag that is set is `true` in format version 2 of the API, and `""` in version 1."""

_MAX_CONTINUATIONS = 200


class PageRevision(Struct, frozen=True):
    revid: int | None = None


class QueriedPage(Struct, frozen=True):
    title: str = ""
    ns: int = 0
    missing: Flag = UNSET
    invalid: Flag = UNSET
    pageprops: dict[str, Any] | tuple[()] = ()
    revisions: tuple[PageRevision, ...] = ()

    @property
    def exists(self) -> bool:
        return all(flag is UNSET or flag is False for flag in (self.missing, self.invalid))

    @property
    def properties(self) -> dict[str, Any]:
        return dict(self.pageprops)


class _Step(Struct):
    to: str
    source: str = field(name="from")
    tointerwiki: str = ""


class _Query(Struct):
    normalized: tuple[_Step, ...] = ()
    redirects: tuple[_Step, ...] = ()
    interwiki: tuple[QueriedPage, ...] = ()
    pages: list[QueriedPage] | dict[str, QueriedPage] = []


class _Reply(Struct):
    query: _Query
    continuation: dict[str, str | int] | None = field(name="continue", default=None)


class Found(Struct, frozen=True):
    """Where a title leads."""

    page: QueriedPage | None
    """The page is None when the title leads nowhere on this wiki."""
    redirected: bool = False


class Findings:
    """The replies to one query and its continuations, merged."""

    def __init__(self) -> None:
        self._normalised: dict[str, str] = {}
        self._redirects: dict[str, str] = {}
        self._pages: dict[str, QueriedPage] = {}
        self._elsewhere: set[str] = set()

    def add(self, body: bytes) -> dict[str, str]:
        """Merge one reply, and return the parameters that continue it."""
        reply = msgspec.json.decode(body, type=_Reply)
        query = reply.query
        self._normalised |= {step.source: step.to for step in query.normalized}
        self._redirects |= {step.source: step.to for step in query.redirects}
        self._elsewhere |= {step.to for step in query.redirects if step.tointerwiki}
        self._elsewhere |= {page.title for page in query.interwiki}
        for page in query.pages.values() if isinstance(query.pages, dict) else query.pages:
            known = self._pages.get(page.title, page)
            self._pages[page.title] = replace(
                page,
                pageprops=known.properties | page.properties,
                revisions=known.revisions or page.revisions,
            )
        return {name: str(value) for name, value in (reply.continuation or {}).items()}

    def follow(self, title: str) -> Found:
        """A title that the replies pass over is a failure, and no proof that the page is gone."""
        title = self._normalised.get(title, title)
        passed: set[str] = set()
        while title in self._redirects and title not in passed:
            passed.add(title)
            title = self._redirects[title]
        if title in passed or title in self._elsewhere:
            return Found(None, bool(passed))
        if title not in self._pages:
            raise PassingFailure("a reply that leaves out a title")
        page = self._pages[title]
        return Found(page if page.exists else None, bool(passed))


def query_titles(
    client: Client,
    site: str,
    titles: Sequence[str],
    parameters: Mapping[str, str],
    *,
    whole: bool = True,
) -> dict[str, Found]:
    """Ask about one batch of titles. Unless `whole`, the first reply is enough."""
    findings, found = Findings(), {}

    def read(last: bool, body: bytes) -> dict[str, str]:
        continuation = findings.add(body)
        if continuation and whole and last:
            raise PassingFailure("continuations without end")
        if continuation and whole:
            return continuation
        found.update({title: findings.follow(title) for title in titles})
        return {}

    original = {"action": "query", "titles": "|".join(titles), **parameters}
    continuation: dict[str, str] = {}
    for left in reversed(range(_MAX_CONTINUATIONS)):
        what = f"the title {titles[0]!r}"
        continuation = client.call(site, original | continuation, partial(read, not left), what)
        if not continuation:
            break
    return found
