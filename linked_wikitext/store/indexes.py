"""The two indexes from text to items: article titles, and names with the best known first."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter

from msgspec import Raw, Struct, msgpack

from linked_wikitext.core.knowledge import MAX_CANDIDATES, name_key
from linked_wikitext.store.layout import text_key
from linked_wikitext.store.records import Pair, StoredEntity, pack
from linked_wikitext.store.writer import StoreWriter

_QUALIFIER = re.compile(r" \([^()]*\)$")
_INSTANCE_OF = "P31"
_UNNAMED_CLASSES = frozenset(
    {
        4167410,  # Wikimedia disambiguation page
        22808320,  # Wikimedia human name disambiguation page
        4167836,  # Wikimedia category
        15647814,  # Wikimedia administration category
        11266439,  # Wikimedia template
        11753321,  # Wikimedia navigational template
        13442814,  # scholarly article
    }
)
_MOST_SITELINKS = 0xFFFF
# An entry is a key, a zero byte, three bytes of rank and eight of item number.
_key_of = itemgetter(slice(-12))
_number_of = itemgetter(slice(-8, None))


class NameEntry(Struct, array_like=True, omit_defaults=True, gc=False):
    """The items under one name. The long tail of a common name is decoded only when wanted."""

    best: list[int]
    rest: Raw = Raw()


unpack_named = msgpack.Decoder(NameEntry).decode


def index_entries(items: Iterable[tuple[int, StoredEntity]]) -> tuple[list[bytes], list[bytes]]:
    """The sorted entries of the name index and of the title index."""
    names, titles = [], []
    for number, record in items:
        rank = max(0, _MOST_SITELINKS - record.sitelinks) << 8 | (record.title is None)
        suffix = (rank << 64 | number).to_bytes(12)
        texts = record.names
        if title := record.title:
            titles.append(text_key(title) + suffix)
            if title not in texts:
                texts += (title,)
            if title.endswith(")"):
                texts += (_QUALIFIER.sub("", title),)
            if title.endswith(" (disambiguation)") or title.startswith(("Category:", "Template:")):
                continue
        for relation, tails in record.edges:
            if relation == _INSTANCE_OF and not _UNNAMED_CLASSES.isdisjoint(tails):
                break
        else:
            for key in set(map(name_key, texts)):
                if key:
                    names.append(text_key(key) + suffix)
    return sorted(names), sorted(titles)


def write_indexes(writer: StoreWriter, names: Iterable[bytes], titles: Iterable[bytes]) -> None:
    """Where two items claim one title, as dumps of different dates may, the better known has it.

    In a user's graph none is better known, so there neither has it.
    """
    writer.counts.names = writer.append("names", _name_pairs(names))
    claims = ((key, list(islice(entries, 2))) for key, entries in groupby(titles, _key_of))
    writer.counts.titles = writer.append(
        "titles",
        ((key, _number_of(own[0])) for key, own in claims if len(own) == 1 or not writer.schema),
    )


def _name_pairs(names: Iterable[bytes]) -> Iterator[Pair]:
    for key, entries in groupby(names, _key_of):
        numbers = list(map(int.from_bytes, map(_number_of, entries)))
        if len(numbers) <= MAX_CANDIDATES:
            yield key, pack((numbers,))
        else:
            yield key, pack((numbers[:MAX_CANDIDATES], numbers[MAX_CANDIDATES:]))
