"""Every answer received so far: one LMDB store a site, which many processes write at once."""

import hashlib
import os
import re
import threading
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Generic, TypeVar

import lmdb
import msgspec

from linked_wikitext.core.formats import LIVE_CACHE
from linked_wikitext.util.errors import LinkedWikitextError

Value = TypeVar("Value")

FIRST_MAP_BYTES = 1 << 26
_VERSION_KEY, _QUESTIONS_KEY = b"version", b"questions"
_QUESTIONS = b"3"
"""Raise this when the annotator asks the sites about a new kind of thing."""
# LMDB allows one open a process, and a forked child must not use its parent's.
_open_stores: dict[Path, tuple[int, Any]] = {}
_ONE_THREAD = threading.Lock()
"""The map may be resized only while this process has no transaction."""


def site_folder(cache: Path, site: str) -> Path:
    """The folder is named for the whole base URL, so a mirror never passes for Wikimedia."""
    readable = re.sub(r"[^\w.]+", "-", site.partition("//")[2], flags=re.ASCII)[:60]
    return cache / f"{readable}-{hashlib.sha256(site.encode()).hexdigest()[:8]}"


class Table(Generic[Value]):
    """The answers of one kind. The first one written stays, so all processes see the same."""

    def __init__(self, cache: Path, site: str, kind: str, value_type: object) -> None:
        self.folder = site_folder(cache, site)
        self._prefix = f"{kind}:".encode()
        self._decoder: msgspec.msgpack.Decoder[Value] = msgspec.msgpack.Decoder(value_type)

    def get(self, keys: Iterable[str]) -> dict[str, Value]:
        wanted = list(keys)

        def read(transaction: Any) -> dict[str, Value]:
            stored = ((key, transaction.get(self._key(key))) for key in wanted)
            return {key: self._decoder.decode(value) for key, value in stored if value is not None}

        return _transact(self.folder, read)

    def lacking(self, keys: Iterable[str]) -> list[str]:
        """The distinct keys that have no answer yet, in the order given."""
        wanted = dict.fromkeys(keys)
        return _transact(
            self.folder,
            lambda within: [key for key in wanted if within.get(self._key(key)) is None],
        )

    def put(self, values: Mapping[str, Value], overwrite: bool = False) -> None:
        pairs = [(self._key(key), msgspec.msgpack.encode(value)) for key, value in values.items()]
        _transact(
            self.folder, lambda within: within.cursor().putmulti(pairs, overwrite=overwrite), True
        )

    def was_begun_earlier(self) -> bool:
        """Whether a release that asked other questions began this site's cache."""
        return _transact(self.folder, lambda within: bool(within.get(_QUESTIONS_KEY) != _QUESTIONS))

    def _key(self, key: str) -> bytes:
        return self._prefix + key.encode()


def forget_answers(cache: Path, site: str) -> None:
    """All but the HTML of numbered revisions, which is slow to fetch and does not change."""

    def forget(transaction: Any) -> None:
        cursor = transaction.cursor()
        cursor.first()
        while key := cursor.key():
            if key == _VERSION_KEY or (key.startswith(b"html:") and not key.startswith(b"html:0|")):
                cursor.next()
            else:
                cursor.delete()
        transaction.put(_QUESTIONS_KEY, _QUESTIONS)

    if (folder := site_folder(cache, site)).exists():
        _transact(folder, forget, write=True)


def _transact(folder: Path, work: Callable[[Any], Value], write: bool = False) -> Value:
    try:
        with _ONE_THREAD:
            return _with_room(_store(folder), work, write)
    except (lmdb.Error, msgspec.DecodeError) as error:
        raise LinkedWikitextError(
            f"The cache in {folder} cannot be used ({error}). {LIVE_CACHE.remedy}"
        ) from error


def _with_room(store: Any, work: Callable[[Any], Value], write: bool) -> Value:
    """The map grows as it fills, because Windows may allocate all of it on disk."""
    while True:
        try:
            with store.begin(write=write) as transaction:
                return work(transaction)
        except (lmdb.MapFullError, lmdb.MapResizedError):
            store.set_mapsize(2 * store.info()["map_size"])


def _store(folder: Path) -> Any:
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
    store = lmdb.open(str(folder), map_size=FIRST_MAP_BYTES, metasync=False, max_readers=1024)
    store.reader_check()
    try:
        LIVE_CACHE.check(_with_room(store, _version, write=True), folder)
    except BaseException:
        store.close()
        raise
    return store


def _version(transaction: Any) -> int:
    if transaction.put(_VERSION_KEY, b"%d" % LIVE_CACHE.version, overwrite=False):
        transaction.put(_QUESTIONS_KEY, _QUESTIONS)
    return msgspec.json.decode(transaction.get(_VERSION_KEY) or b"", type=int)
