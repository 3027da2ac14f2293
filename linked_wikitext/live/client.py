"""Requests with good manners: paced, retried with backoff, and never sent beyond the two sites."""

import logging
import time
from collections.abc import Callable, Mapping
from functools import cache, cached_property, partial
from math import inf
from typing import TypeVar
from urllib.parse import quote, urlencode, urljoin, urlsplit

import msgspec

from linked_wikitext.live.action_api import check_reply
from linked_wikitext.live.failures import (
    Busy,
    GatewayTimeout,
    Lagging,
    PassingFailure,
    PersistentFault,
    QueryServiceLagging,
    ReplyTooLarge,
    ServerFault,
)
from linked_wikitext.live.options import WIKIDATA_VARIABLE, WIKIPEDIA_VARIABLE, LiveOptions
from linked_wikitext.live.pace import Pace
from linked_wikitext.live.transport import Reply, Transport
from linked_wikitext.util.errors import LinkedWikitextError

Answer = TypeVar("Answer")

_log = logging.getLogger(__name__)
_ACTION_PATH = "/w/api.php"
_REDIRECTS = (301, 302, 303, 307, 308)
_MAX_REDIRECTS = 5
_MAX_RAISES, _RAISED_SECONDS = 10, 300
_FIRST_BACKOFF, _LONGEST_BACKOFF = 0.5, 30.0
_SLOW_CALL, _PAUSE_AFTER_SLOW_CALL = 1.0, 5.0
_RESUME = "What was fetched is cached, so the same command goes on from here."


class Client:
    """Nothing is set up, and no contact is asked for, until the first request."""

    def __init__(self, options: LiveOptions) -> None:
        self._options = options
        self._raised_lag: dict[str, tuple[int, float]] = {}
        """Each site has a `maxlag` just above its query service's lag, with an expiry."""

    @cached_property
    def _transport(self) -> Transport:
        return Transport(self._options)

    @cached_property
    def _pace(self) -> Pace:
        return Pace(self._options)

    def call(
        self,
        site: str,
        parameters: Mapping[str, str],
        read: Callable[[bytes], Answer],
        what: str,
        can_shrink: bool = False,
    ) -> Answer:
        """Ask the Action API, and `read` its reply. A reply that does not decode is asked again.

        A call that `can_shrink` and times out twice raises `ReplyTooLarge`.
        """
        query = urlencode({**parameters, "format": "json", "formatversion": "2"}, quote_via=quote)
        read_call = partial(self._read_call, site, read)
        return self.get(site, f"{_ACTION_PATH}?{query}", read_call, what, can_shrink)

    def get(
        self,
        site: str,
        path: str,
        read: Callable[[Reply], Answer],
        what: str,
        can_shrink: bool = False,
    ) -> Answer:
        """Follow redirects within the site, and `read` the first reply that is no failure."""
        if self._options.offline:
            raise LinkedWikitextError(
                f"The cache in {self._options.cache} lacks {what}, and --offline forbids asking "
                f"{site}. Run the command once without --offline."
            )
        url = site + path
        for _ in range(_MAX_REDIRECTS + 1):
            outcome = self._persist(site, url, read, what, can_shrink)
            if not isinstance(outcome, Reply):
                return outcome
            url = self._redirected(site, url, outcome.headers.get("Location", ""))
        raise LinkedWikitextError(f"{site} redirects in a circle for {what}. {self._check(site)}")

    def refusal(self, site: str, reply: Reply) -> LinkedWikitextError:
        """The error for a status that no retry would change."""
        words = self._transport.without_token(reply.body[:8192].decode(errors="replace"))
        remedy = self._check(site)
        if reply.status in (401, 403):
            remedy = "Check that your contact is a real one, and LINKED_WT2_TOKEN if it is set."
        return LinkedWikitextError(
            f"{site} answered HTTP {reply.status}: {' '.join(words.split())[:200]!r}. {remedy}"
        )

    def _persist(
        self, site: str, url: str, read: Callable[[Reply], Answer], what: str, can_shrink: bool
    ) -> Answer | Reply:
        """The answer, or a redirect."""
        transport, attempt, waited = self._transport, 0, 0.0
        while True:
            attempt += 1
            with self._pace.turn():
                started, retry_after = time.monotonic(), None
                try:
                    reply = transport.get(site, self._with_max_lag(site, url))
                    if _ACTION_PATH in url and time.monotonic() - started > _SLOW_CALL:
                        self._pace.pause(self._pace.scaled(_PAUSE_AFTER_SLOW_CALL))
                    retry_after = reply.retry_after
                    _check_status(reply)
                    return reply if reply.status in _REDIRECTS else read(reply)
                except PassingFailure as failure:
                    if isinstance(failure, QueryServiceLagging) and attempt < _MAX_RAISES:
                        # A reply names only the larger lag, so a database's shows above this.
                        raised = int(failure.lag) + 2, time.monotonic() + _RAISED_SECONDS
                        self._raised_lag[site] = raised
                        continue
                    if isinstance(failure, GatewayTimeout) and can_shrink and attempt > 1:
                        raise ReplyTooLarge("the site takes too long to send it") from None
                    pause = self._pause_after(failure, attempt, retry_after)
                    waited += pause if retry_after or isinstance(failure, Busy) else 0
                    if attempt >= (failure.attempts or inf) or waited > self._options.max_lag_wait:
                        self._pace.pause(retry_after or 0, asked_for=True)
                        raise self._giving_up(site, what, failure, attempt) from None
                    self._pace.pause(pause)
                    _log.info("%s gave %s. Trying again in %.1f s.", site, failure, pause)

    def _with_max_lag(self, site: str, url: str) -> str:
        raised, until = self._raised_lag.get(site, (0, 0))
        lag = max(self._options.max_lag, raised if time.monotonic() < until else 0)
        return f"{url}&maxlag={lag}" if f"{_ACTION_PATH}?" in url else url

    def _pause_after(self, failure: PassingFailure, attempt: int, asked: float | None) -> float:
        backoff = min(_FIRST_BACKOFF * 2 ** min(attempt - 1, 16), _LONGEST_BACKOFF)
        if asked is None or isinstance(failure, Lagging):
            backoff = max(backoff, failure.least_pause)
        return max(self._pace.scaled(backoff), asked or 0)

    def _giving_up(
        self, site: str, what: str, failure: PassingFailure, attempts: int
    ) -> LinkedWikitextError:
        remedy = f"Check the network. {self._check(site)}"
        if isinstance(failure, Lagging):
            remedy = "Try later, or raise --max-lag-wait or --max-lag."
        elif isinstance(failure, Busy):
            remedy = "Try later, or raise --max-lag-wait."
        kind = PersistentFault if isinstance(failure, ServerFault) else LinkedWikitextError
        return kind(
            f"Asked for {what}, {site} gave {failure}, on try {attempts}. {remedy} {_RESUME}"
        )

    def _read_call(self, site: str, read: Callable[[bytes], Answer], reply: Reply) -> Answer:
        if reply.status != 200:
            raise self.refusal(site, reply)
        try:
            check_reply(reply.body, site, self._transport.without_token)
            return read(reply.body)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise PassingFailure("a reply that is not the JSON of its API") from None

    def _redirected(self, site: str, url: str, location: str) -> str:
        try:
            target = urljoin(url, location)
            stays = urlsplit(target)[:2] == urlsplit(site)[:2]
        except ValueError:
            stays = False
        if not stays:
            raise LinkedWikitextError(
                f"{site} redirects to {location.partition('?')[0]!r}. That is another site, so "
                f"nothing was sent to it. {self._check(site)}"
            )
        return target

    def _check(self, site: str) -> str:
        name = WIKIPEDIA_VARIABLE if site == self._options.wikipedia_url else WIKIDATA_VARIABLE
        return f"If you set {name}, check it."


@cache
def client_for(options: LiveOptions) -> Client:
    """Each process has one session, for both sites."""
    return Client(options)


def _check_status(reply: Reply) -> None:
    if reply.status in (429, 503):
        raise Busy(f"HTTP {reply.status}")
    if reply.status == 504:
        raise GatewayTimeout("HTTP 504")
    if reply.status >= 500 or reply.status == 408:
        raise ServerFault(f"HTTP {reply.status}")
