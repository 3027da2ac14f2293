"""Keeping only what English Wikipedia can reach: items with an article, their tails and units."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from linked_wikitext.store.records import Pair, is_item_key, item_key, unpack_record
from linked_wikitext.store.runs import BytesCodec, Sorter, sorted_entries
from linked_wikitext.util.progress import track

_KEYS_A_BATCH = 1 << 15


def reachable(records: Callable[[], Iterable[Pair]], count: int, scratch: Path) -> Iterator[Pair]:
    """Filter records that `records()` gives in key order, in three passes. Properties all stay."""
    wanted = Sorter(scratch / "wanted", BytesCodec())
    with track("Finding what articles reach", 2 * count) as advance:
        keys: set[bytes] = set()
        for key, value in records():
            record = unpack_record(value)
            if record.title:
                keys.update((key, *map(item_key, record.tails())))
            if len(keys) >= _KEYS_A_BATCH:
                wanted.add(list(keys))
                keys.clear()
            advance(1)
        wanted.add(list(keys))
        units: set[int] = set()  # Wikidata has a few thousand.
        for _, value in _among(records(), sorted_entries(wanted), advance):
            units.update(unpack_record(value).units())
    wanted.add(list(map(item_key, units)))
    return _among(records(), sorted_entries(wanted))


def _among(
    records: Iterable[Pair], keys: Iterator[bytes], advance: Callable[[float], None] | None = None
) -> Iterator[Pair]:
    wanted: bytes | None = b""
    for key, value in records:
        while wanted is not None and wanted < key:
            wanted = next(keys, None)
        if key == wanted or not is_item_key(key):
            yield key, value
        if advance:
            advance(1)
