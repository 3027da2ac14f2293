"""A stand-in for Wikipedia and Wikidata on 127.0.0.1, which records requests and can fail."""

import gzip
import json
import random
import re
import threading
import time
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from tests.live.wiki import Json, Wiki, error, normalised

_HTML = re.compile(r"/w/rest.php/v1/(?:page/(.+)|revision/(\d+))/html")
_USER_AGENT = re.compile(r"\S+/\S+ \([^()]+\) \S+/\S+")


@dataclass(frozen=True)
class Request:
    site: str
    path: str
    parameters: dict[str, str]
    headers: dict[str, str]
    time: float

    @property
    def kind(self) -> str:
        if self.parameters.get("action") == "wbgetentities":
            return "entities" if "claims" in self.parameters["props"] else "names"
        return {"pageprops": "titles", "revisions": "history", "entityterms": "neighbours"}.get(
            self.parameters.get("prop", ""), "pages"
        )

    @property
    def whole_entities(self) -> int:
        return len(self.parameters["ids"].split("|")) if self.kind == "entities" else 0


@dataclass(frozen=True)
class Response:
    status: int
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)
    cut: bool = False
    """Close the connection halfway through the body."""


def json_response(content: Json, status: int = 200, **headers: str) -> Response:
    return Response(
        status, json.dumps(content).encode(), {"Content-Type": "application/json", **headers}
    )


Fault = Callable[[Response], Response]
"""Turns the right response into the one that is sent."""

_LAG = {"error": {"code": "maxlag", "info": "Waiting for a database server.", "lag": 7.3}}
FAULTS: dict[str, Fault] = {
    "429": lambda _: Response(429, b"You are making too many requests.", {"Retry-After": "0"}),
    "503": lambda _: Response(503, b"<html>Service unavailable</html>"),
    "maxlag": lambda _: json_response(_LAG),
    "cut connection": lambda right: Response(right.status, right.body, right.headers, cut=True),
    "broken JSON": lambda right: Response(200, right.body[: len(right.body) // 2]),
}


ENTITY_BYTES = 86_000
"""The mean of real ones. The others below are assumptions, which no real site has confirmed."""
_ROUND_TRIP, _BYTES_A_SECOND, _SECONDS_FOR_20_TERMS = 0.15, 2e6, 0.04


def real_seconds(request: Request, response: Response) -> float:
    """A call's delay or the gap that the rate asks for, and the pause after a slow call."""
    size = request.whole_entities * ENTITY_BYTES or len(response.body)
    terms = response.body.count(b'"title"') if request.kind == "neighbours" else 0
    delay = _ROUND_TRIP + size / _BYTES_A_SECOND + terms / 20 * _SECONDS_FOR_20_TERMS
    is_slow = request.path == "/w/api.php" and delay > 1
    return max(delay, 60 / 200) + 5 * is_slow


class StandIn:
    """Both sites, each on a port of its own, for the length of a `with` block."""

    def __init__(self, wiki: Wiki) -> None:
        self.wiki = wiki
        self.requests: list[Request] = []
        self.next_faults: deque[Fault | None] = deque()
        """What happens to the coming requests. None lets one through."""
        self.failing_share = 0.0
        self.database_lag = self.query_service_lag = 0.0
        self.failing_pages: dict[str, int] = {}
        """The status that each of these titles always gets."""
        self.most_whole_entities = 50
        """A larger batch takes too long, and the gateway cuts it."""
        self.real_seconds = 0.0
        """How long the requests so far would have taken on the real sites, with our pauses."""
        self.faults_sent: Counter[str] = Counter()
        self._random = random.Random(0)
        self._servers = [_Server(self, site) for site in ("wikipedia", "wikidata")]
        self.wikipedia_url, self.wikidata_url = (
            f"http://127.0.0.1:{server.server_port}" for server in self._servers
        )

    def __enter__(self) -> Self:
        for server in self._servers:
            threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        for server in self._servers:
            server.shutdown()
            server.server_close()

    @property
    def environment(self) -> dict[str, str]:
        return {
            "LINKED_WT2_WIKIPEDIA_URL": self.wikipedia_url,
            "LINKED_WT2_WIKIDATA_URL": self.wikidata_url,
            "LINKED_WT2_CONTACT": "tester@example.org",
            "LINKED_WT2_RATE": "1000000",
        }

    def respond(self, request: Request) -> Response:
        self.requests.append(request)
        right = self._answer(request)
        self.real_seconds += real_seconds(request, right)
        fault = self.next_faults.popleft() if self.next_faults else self.fail_by_chance
        return fault(right) if fault else right

    def fail_by_chance(self, right: Response) -> Response:
        if self._random.random() < self.failing_share:
            name = list(FAULTS)[self.faults_sent.total() % len(FAULTS)]
            self.faults_sent[name] += 1
            return FAULTS[name](right)
        return right

    def _answer(self, request: Request) -> Response:
        if not _USER_AGENT.fullmatch(request.headers.get("User-Agent", "")):
            return Response(403, b"Please set a user-agent and respect our robot policy.")
        if request.path == "/w/api.php":
            action = request.parameters.get("action")
            lag, kind = max(
                (self.database_lag, "db"), (self.query_service_lag, "wikibase-queryservice")
            )
            if request.site == "wikidata" and lag > float(request.parameters.get("maxlag", lag)):
                return json_response({"error": {"code": "maxlag", "lag": lag, "type": kind}})
            if (request.site, request.parameters.get("prop")) == ("wikidata", "entityterms"):
                return json_response(self.wiki.entityterms(request.parameters))
            if (request.site, action) == ("wikipedia", "query"):
                return json_response(self.wiki.query(request.parameters))
            if request.whole_entities > self.most_whole_entities:
                return Response(504, b"upstream request timeout")
            if (request.site, action) == ("wikidata", "wbgetentities"):
                return json_response(self.wiki.wbgetentities(request.parameters))
            return json_response(error("badvalue", 'Unrecognized value for parameter "action".'))
        if request.site == "wikipedia" and (match := _HTML.fullmatch(request.path)):
            if match[2]:
                return self._revision(int(match[2]))
            return self._page(unquote(match[1]), "redirect" not in request.parameters)
        return Response(404, b"<html>Not found</html>")

    def _page(self, given: str, follow: bool) -> Response:
        def location(title: str) -> str:
            return f"/w/rest.php/v1/page/{quote(title.replace(' ', '_'), safe='')}/html"

        title = normalised(given)
        if title in self.failing_pages:
            return json_response({"errorKey": "rest-html-backend-error"}, self.failing_pages[title])
        if given != title.replace(" ", "_"):
            return Response(301, b"Moved", {"Location": location(title)})
        if follow and title in self.wiki.redirects:
            target = self.wiki.redirects[title].partition("#")[0]
            return Response(307, b"Moved", {"Location": f"{location(target)}?redirect=no"})
        if title not in self.wiki.pages:
            return json_response({"errorKey": "rest-nonexistent-title", "httpCode": 404}, 404)
        return self._revision(self.wiki.pages[title][-1].revision)

    def _revision(self, revision: int) -> Response:
        if revision in self.wiki.hidden:
            return json_response({"errorKey": "rest-permission-denied-revision"}, 403)
        for history in self.wiki.pages.values():
            for version in history:
                if version.revision == revision:
                    return Response(200, version.html, {"Content-Type": "text/html; charset=utf-8"})
        return json_response({"errorKey": "rest-nonexistent-revision", "httpCode": 404}, 404)


class _Server(ThreadingHTTPServer):
    def __init__(self, stand_in: StandIn, site: str) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.stand_in, self.site = stand_in, site


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Server

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:  # The client was killed, or has had enough.
            return

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        parameters, headers = dict(parse_qsl(url.query)), dict(self.headers)
        request = Request(self.server.site, url.path, parameters, headers, time.monotonic())
        response = self.server.stand_in.respond(request)
        body, extra = response.body, response.headers
        if "gzip" in headers.get("Accept-Encoding", "") and "Content-Encoding" not in extra:
            body, extra = gzip.compress(body, 1), extra | {"Content-Encoding": "gzip"}
        self.send_response(response.status)
        for name, value in (extra | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if response.cut else body)
        self.close_connection = response.cut

    def log_message(self, format: str, *arguments: Any) -> None:
        """`StandIn.requests` is the log."""
