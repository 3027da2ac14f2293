"""Every answer received so far: one LMDB store a site, which many processes write at once."""

import hashlib
import os
import re
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, TypeVar

import lmdb
import msgspec

from linked_wikitext.core.formats import LIVE_CACHE
from linked_wikitext.util.errors import LinkedWikitextError

Value = TypeVar("Value")

_MAP_SIZE = 1 << 38
_VERSION_KEY, _QUESTIONS_KEY = b"version", b"questions"
_QUESTIONS = b"2"
"""Raised when the annotator asks the sites about things that it did not ask about before."""
# LMDB allows one open a process, and a forked child must not use its parent's.
_open_stores: dict[Path, tuple[int, Any]] = {}
_opening = threading.Lock()


def site_folder(cache: Path, site: str) -> Path:
    """Named for the whole base URL, so that a mirror's answers never pass for Wikimedia's."""
    readable = re.sub(r"[^\w.]+", "-", site.partition("//")[2], flags=re.ASCII)[:60]
    return cache / f"{readable}-{hashlib.sha256(site.encode()).hexdigest()[:8]}"


class Table(Generic[Value]):
    """The answers of one kind. The first one written stays, so all processes see the same."""

    def __init__(self, cache: Path, site: str, kind: str, value_type: object) -> None:
        self.folder = site_folder(cache, site)
        self._prefix = f"{kind}:".encode()
        self._decoder: msgspec.msgpack.Decoder[Value] = msgspec.msgpack.Decoder(value_type)

    def get(self, keys: Iterable[str]) -> dict[str, Value]:
        with self._transaction() as transaction:
            stored = ((key, transaction.get(self._key(key))) for key in keys)
            return {key: self._decoder.decode(value) for key, value in stored if value is not None}

    def lacking(self, keys: Iterable[str]) -> list[str]:
        """The distinct keys that have no answer yet, in the order given."""
        with self._transaction() as transaction:
            return [key for key in dict.fromkeys(keys) if transaction.get(self._key(key)) is None]

    def put(self, values: Mapping[str, Value]) -> None:
        with self._transaction(write=True) as transaction:
            for key, value in values.items():
                transaction.put(self._key(key), msgspec.msgpack.encode(value), overwrite=False)

    def was_begun_earlier(self) -> bool:
        """Whether a release that asked other questions began this site's cache."""
        with self._transaction() as transaction:
            return bool(transaction.get(_QUESTIONS_KEY) != _QUESTIONS)

    def _key(self, key: str) -> bytes:
        return self._prefix + key.encode()

    @contextmanager
    def _transaction(self, write: bool = False) -> Iterator[Any]:
        try:
            with _store(self.folder).begin(write=write) as transaction:
                yield transaction
        except (lmdb.Error, msgspec.DecodeError) as error:
            raise LinkedWikitextError(
                f"The cache in {self.folder} cannot be used ({error}). {LIVE_CACHE.remedy}"
            ) from error


def _store(folder: Path) -> Any:
    with _opening:
        process, store = _open_stores.get(folder, (None, None))
        if process != os.getpid():
            if store is not None:
                store.close()
            store = _open(folder)
            _open_stores[folder] = os.getpid(), store
        return store


def _open(folder: Path) -> Any:
    folder.mkdir(parents=True, exist_ok=True)
    # Without `metasync`, a power cut may lose the last answer but leaves the store whole.
    store = lmdb.open(str(folder), map_size=_MAP_SIZE, metasync=False, max_readers=1024)
    store.reader_check()
    try:
        with store.begin(write=True) as transaction:
            if transaction.put(_VERSION_KEY, b"%d" % LIVE_CACHE.version, overwrite=False):
                transaction.put(_QUESTIONS_KEY, _QUESTIONS)
            LIVE_CACHE.check(
                msgspec.json.decode(transaction.get(_VERSION_KEY) or b"", type=int), folder
            )
    except BaseException:
        store.close()
        raise
    return store
