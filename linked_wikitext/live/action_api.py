"""What every Action API call shares: batches of 50, and errors that come with HTTP 200."""

import logging
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any
from urllib.parse import quote

import msgspec
from msgspec import Struct

from linked_wikitext.live.failures import (
    ApiError,
    Busy,
    Lagging,
    PassingFailure,
    QueryServiceLagging,
)

BATCH_SIZE = 50

_log = logging.getLogger(__name__)
# Wikimedia refuses URLs of more than 8 KiB.
_MAX_ESCAPED_BYTES = 7000


class _Error(Struct):
    code: str
    info: str = ""
    text: str = ""
    lag: float = 0.0
    type: str = ""


class _Envelope(Struct):
    error: _Error | None = None
    errors: tuple[_Error, ...] = ()
    warnings: dict[str, Any] = {}


def batches(values: Iterable[str]) -> Iterator[list[str]]:
    """Groups as large as one request may hold."""
    batch: list[str] = []
    size = 0
    for value in values:
        length = len(quote(f"{value}|", safe=""))
        if len(batch) == BATCH_SIZE or (batch and size + length > _MAX_ESCAPED_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(value)
        size += length
    if batch:
        yield batch


def check_reply(body: bytes, site: str, redact: Callable[[str], str]) -> None:
    """Raise the error that a reply holds, and pass its warnings on."""
    envelope = msgspec.json.decode(body, type=_Envelope)
    if error := envelope.error or next(iter(envelope.errors), None):
        if (error.code, error.type) == ("maxlag", "wikibase-queryservice"):
            raise QueryServiceLagging(error.lag)
        if error.code == "maxlag":
            raise Lagging(f"word that it lags by {error.lag:.1f} s")
        if error.code in ("ratelimited", "readonly"):
            raise Busy(f"the error {error.code}")
        if error.code.startswith("internal_api_error"):
            raise PassingFailure("an internal error")
        raise ApiError(
            redact(f"{site} refused a request with {error.code!r}: {error.info or error.text!r}. ")
            + "Check LINKED_WT2_TOKEN and the base URLs, if you set them.",
            error.code,
        )
    for module, texts in envelope.warnings.items():
        # `result` says that entities were dropped, and those are asked for again.
        if module != "result":
            parts = texts.values() if isinstance(texts, dict) else [texts]
            _warn_once(site, redact(" ".join(map(str, parts))))


@cache
def _warn_once(site: str, text: str) -> None:
    _log.warning("%s says: %r", site, text)
