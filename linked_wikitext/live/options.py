"""Which sites to ask, in whose name and how fast."""

import os
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.paths import cache_folder

PUBLISHED_RATE = 200
"""Wikimedia allows this many requests a minute to a client that gives a contact."""
PUBLISHED_RATE_WITH_TOKEN = 600
WIKIPEDIA_VARIABLE = "LINKED_WT2_WIKIPEDIA_URL"
WIKIDATA_VARIABLE = "LINKED_WT2_WIKIDATA_URL"

_FIRST_DAY_OF_WIKIPEDIA = date(2001, 1, 15)
_WIKIMEDIA_DOMAINS = (".wikipedia.org", ".wikidata.org", ".wikimedia.org")


@dataclass(frozen=True, kw_only=True)
class LiveOptions:
    """How to reach the live sites. The token is not here, so no pickle or log of this holds it."""

    contact: str | None = None
    """The operator's email address or page. Without one, the first request fails."""
    offline: bool = False
    as_of: date | None = None
    """Take each page as it stood at the end of this day, in UTC."""
    max_lag: int = 5
    """The sites turn our requests away while their replicas are this many seconds behind."""
    max_lag_wait: float = 300
    """The most seconds that one request waits for a lagging or busy site."""
    rate: float = PUBLISHED_RATE
    """The rate is in requests a minute, over both sites and all processes."""
    wikipedia_url: str = "https://en.wikipedia.org"
    wikidata_url: str = "https://www.wikidata.org"
    cache: Path = field(default_factory=lambda: cache_folder().absolute() / "live")

    def __post_init__(self) -> None:
        if self.as_of and not _FIRST_DAY_OF_WIKIPEDIA <= self.as_of <= datetime.now(UTC).date():
            raise LinkedWikitextError(
                f"Wikipedia has no revisions for {self.as_of}. "
                f"Give --as-of a day from {_FIRST_DAY_OF_WIKIPEDIA} to today."
            )

    @classmethod
    def from_environment(
        cls,
        contact: str | None = None,
        offline: bool = False,
        as_of: date | None = None,
        **fields: Any,
    ) -> Self:
        """The given values, then the `LINKED_WT2_*` variables, then the defaults."""
        values: dict[str, Any] = {
            "contact": (contact or "").strip() or _variable("LINKED_WT2_CONTACT"),
            "wikipedia_url": _base_url(WIKIPEDIA_VARIABLE),
            "wikidata_url": _base_url(WIKIDATA_VARIABLE),
            "rate": _rate(),
            "offline": offline,
            "as_of": as_of,
        }
        given = (*values.items(), *fields.items())
        return cls(**{name: value for name, value in given if value is not None})

    @property
    def sites(self) -> tuple[str, str]:
        return self.wikipedia_url, self.wikidata_url

    @property
    def wikimedia_sites(self) -> tuple[str, ...]:
        """Return those of the two sites that are no mirror."""
        hosts = {site: (urlsplit(site).hostname or "").rstrip(".") for site in self.sites}
        return tuple(site for site in hosts if f".{hosts[site]}".endswith(_WIKIMEDIA_DOMAINS))


def read_token() -> str | None:
    """The OAuth 2 access token. Each process reads its own, and no message quotes it."""
    token = _variable("LINKED_WT2_TOKEN")
    if token and not all("!" <= character <= "~" for character in token):
        raise LinkedWikitextError(
            "LINKED_WT2_TOKEN holds a space or another character that no token has. "
            "Set it to the access token alone."
        )
    return token


def _variable(name: str) -> str | None:
    return os.environ.get(name, "").strip() or None


def _base_url(name: str) -> str | None:
    url = _variable(name)
    if url is None:
        return None
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or any(character in "@?# " or not character.isprintable() for character in url):
        # The value is not quoted, since it may hold a password.
        raise LinkedWikitextError(
            f"{name} is no base URL. Give a scheme and a host, with no password or query, "
            "as in https://wiki.example.org"
        )
    return url.rstrip("/").removesuffix("/w/api.php")


def _rate() -> float | None:
    rate = _variable("LINKED_WT2_RATE")
    if rate is None:
        return None
    if not (rate.isdecimal() and float(rate) > 0):
        raise LinkedWikitextError(
            f"LINKED_WT2_RATE is {rate!r}. Make it a whole number of requests a minute."
        )
    return float(rate)
