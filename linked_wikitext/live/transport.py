"""One HTTP exchange, bounded in time and size, that tells only our two sites who is asking."""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import partial
from urllib.parse import quote, urlsplit

import requests
from requests import PreparedRequest
from urllib3.exceptions import HTTPError, MaxRetryError

from linked_wikitext.live.failures import PassingFailure, ReplyTooLarge, Unreachable
from linked_wikitext.live.options import LiveOptions, read_token
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.version import __version__

MAX_REPLY_BYTES = 64 << 20
"""The limit holds after decompression. Articles have under 10 MiB, and the API stops at 12."""

_CONNECT_SECONDS = 10
_SILENCE_SECONDS = 60
_REPLY_SECONDS = 180
_ADDRESS_OR_URL = re.compile(r"[^\s@]@[\w-]+\.\w|https?://[\w-]+\.\w")
_RESERVED = re.compile(
    r"(?P<me>\b(?:me|you)@)?(?<![\w-])example\.(?:com|net|org)(?![\w.-])"
    r"|\.(?:example|invalid|localhost|test)(?![\w.@-])",
    re.IGNORECASE,
)
"""The domains that are kept for examples. On a mirror, only a manual's `me@` is refused."""
_SAFE_IN_COMMENT = "".join(sorted(set(map(chr, range(0x20, 0x7F))) - set("()\\")))


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    body: bytes

    @property
    def retry_after(self) -> float | None:
        """The seconds that the site asks us to wait, given as a number or as a date."""
        value = self.headers.get("Retry-After", "").strip()
        if value.replace(".", "", 1).isdecimal():
            return float(value)
        try:
            return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
        except (ValueError, OverflowError):
            return None


def user_agent(contact: str | None, is_for_wikimedia: bool = True) -> str:
    """This follows Wikimedia's format, and escapes whatever could end the comment or the header."""
    remedy = "Give your own email address or URL with --contact, or set LINKED_WT2_CONTACT."
    if not contact or not _ADDRESS_OR_URL.search(contact[:1000]):
        raise LinkedWikitextError(
            f"Wikimedia asks every client for a way to reach its operator. {remedy}"
        )
    if (reserved := _RESERVED.search(contact[:1000])) and (is_for_wikimedia or reserved["me"]):
        raise LinkedWikitextError(
            f"{contact[:80]!r} is a placeholder. It reaches nobody, and all who give it share one "
            f"rate limit. {remedy}"
        )
    comment = quote(contact.strip(), safe=_SAFE_IN_COMMENT, errors="backslashreplace")
    return f"linked-wt2/{__version__} ({comment}) requests/{requests.__version__}"


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Even when it follows no redirect, requests would read the whole body of one."""


class Transport:
    """A session, which keeps the connections and the cookies that carry a token's tier."""

    def __init__(self, options: LiveOptions) -> None:
        self._session = _Session()
        self._session.headers["User-Agent"] = user_agent(
            options.contact, bool(options.wikimedia_sites)
        )
        self._session.headers["Accept-Encoding"] = "gzip"
        self._token = read_token()
        # Beside a site of Wikimedia's, the token is Wikimedia's, and a mirror must not see it.
        self._sites_of_token = set(filter(_is_private, options.wikimedia_sites or options.sites))

    def get(self, site: str, url: str) -> Reply:
        """Send one request, and follow no redirect."""
        # Given even with no token, or requests would send a password from ~/.netrc.
        auth = partial(self._authorise, site)
        timeout = (_CONNECT_SECONDS, _SILENCE_SECONDS)
        try:
            with self._session.get(
                url, auth=auth, timeout=timeout, stream=True, allow_redirects=False
            ) as response:
                return Reply(response.status_code, response.headers, _read_body(response))
        except (requests.RequestException, HTTPError) as error:
            cause = error.args[0] if error.args else None
            if isinstance(cause, MaxRetryError):
                raise Unreachable(f"no connection ({_first_cause(cause)})") from None
            raise PassingFailure(f"a broken reply ({type(error).__name__})") from None

    def without_token(self, text: str) -> str:
        """Remove the token from a reply that is to be quoted, since it may echo the request."""
        return text.replace(self._token, "[token]") if self._token else text

    def _authorise(self, site: str, request: PreparedRequest) -> PreparedRequest:
        if self._token and site in self._sites_of_token:
            request.headers["Authorization"] = f"Bearer {self._token}"
        return request


def _is_private(site: str) -> bool:
    parts = urlsplit(site)
    return parts.scheme == "https" or parts.hostname in ("127.0.0.1", "::1", "localhost")


def _read_body(response: requests.Response) -> bytes:
    deadline = time.monotonic() + _REPLY_SECONDS
    body = bytearray()
    while piece := response.raw.read1(1 << 18, decode_content=True):
        body += piece
        if len(body) > MAX_REPLY_BYTES:
            raise ReplyTooLarge(f"the reply is larger than the limit of {MAX_REPLY_BYTES:,} bytes")
        if time.monotonic() > deadline:
            raise PassingFailure(f"a reply that took over {_REPLY_SECONDS} s")
    return bytes(body)


def _first_cause(error: MaxRetryError) -> str:
    cause: BaseException = error.reason or error
    while cause.__cause__ is not None:
        cause = cause.__cause__
    return getattr(cause, "strerror", None) or type(cause).__name__
