"""A dump of any size: a hundred real entities, repeated under new ids."""

import bz2
import gzip
import re
from pathlib import Path

from benchmarks.data import data

_ITEMS = "wikidata/dumps/sample-items.json.bz2"
_ITEM_NUMBER = re.compile(rb'(?:(?<="id": "Q)|(?<="numeric-id": ))([0-9]+)(?=[",}])')
_ENGLISH_TEXT = re.compile(rb'("language": "en", "value": "|"site": "enwiki", "title": ")')
_GZIP_LEVEL = 3
_ID_STEP = 200_000_000


def write_dump(path: Path, megabytes: int) -> Path:
    """Write this much JSON or a little more. Each copy has its own ids, edges, names and titles."""
    if path.exists():
        return path
    lines = bz2.decompress(data(_ITEMS).read_bytes()).splitlines()[1:-1]
    original = b",\n".join(line.rstrip(b",") for line in lines)
    # A template with a slot for each number, so that a copy costs one formatting.
    parts = _ITEM_NUMBER.split(_ENGLISH_TEXT.sub(b"\\1\0", original))
    numbers = list(map(int, parts[1::2]))
    template = b"%d".join(part.replace(b"%", b"%%") for part in parts[::2])
    with gzip.open(path, "wb", compresslevel=_GZIP_LEVEL) as file:
        for copy in range(-(-megabytes * 1_000_000 // len(original))):
            text = template % tuple(number + copy * _ID_STEP for number in numbers)
            file.write((b",\n" if copy else b"[\n") + text.replace(b"\0", b"%d " % copy))
        file.write(b"\n]\n")
    return path
