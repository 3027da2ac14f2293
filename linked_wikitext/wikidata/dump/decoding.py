"""A worker's task: from a block of dump lines to entries for the entity sorter."""

import codecs
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec

from linked_wikitext.store.records import KEY_BYTES, Pair, entity_key, pack
from linked_wikitext.util.pool import Parcel, open_parcel
from linked_wikitext.wikidata.entities import UnreadableEntityError, record_from_json

MAX_EXAMPLES = 5
_ORDER_BYTES = 10
_COMMA = ord(",")


class Lines(NamedTuple):
    parcel: Parcel
    dump: int
    offset: int


class Decoded(msgspec.Struct):
    entries: list[bytes] = []
    """An entity's key, its place in the input and its record."""
    lines: int = 0
    lexemes: int = 0
    bad_lines: int = 0
    examples: list[tuple[int, str]] = []
    """The first bad lines: each one's number in the block, and its fault."""
    last_fault: str | None = None
    """The last line's fault is empty if that line is sound, and None if every line is blank."""
    array_open: bool | None = None
    """Whether the block's last bracket opens the array or closes it. None if it has neither."""


def decode_lines(task: Lines) -> Decoded:
    data, start, stop = open_parcel(task.parcel)
    decoded, view = Decoded(), memoryview(data)
    order = (task.dump << 64) + task.offset - start
    while start < stop:
        end = data.find(b"\n", start, stop)
        end = stop if end < 0 else end
        decoded.lines += 1
        try:
            last = end - 1 if data[end - 1] == _COMMA else end
            _add(decoded, view[start:last], order + start)
            decoded.last_fault = ""
        except UnreadableEntityError:
            _add_unusual_line(decoded, data[start:end], order + start)
        start = end + 1
    decoded.entries.sort()
    return decoded


def _add(decoded: Decoded, raw: bytes | memoryview, order: int) -> None:
    identifier, record = record_from_json(raw)
    if record is None:
        decoded.lexemes += 1
    else:
        decoded.entries.append(entity_key(identifier) + order.to_bytes(_ORDER_BYTES) + pack(record))


def _add_unusual_line(decoded: Decoded, line: bytes, order: int) -> None:
    """A blank line, a bracket, stray white space, several entities at once, or a bad line."""
    line = line.removeprefix(codecs.BOM_UTF8).strip()
    if not line:
        return
    if line.startswith(b"["):
        line, decoded.array_open = line[1:].lstrip(), True
    closes = line.endswith(b"]")
    line = line.removesuffix(b"]").strip(b", \t\r")
    try:
        entities = list(map(bytes, msgspec.json.decode(b"[%b]" % line, type=list[msgspec.Raw])))
        decoded.array_open = False if closes else decoded.array_open
    except (msgspec.DecodeError, RecursionError):
        entities = [line]
    decoded.last_fault = ""
    for index, entity in enumerate(entities):
        try:
            _add(decoded, entity, order + index)
        except UnreadableEntityError as error:
            decoded.last_fault = str(error)
            decoded.bad_lines += 1
            if len(decoded.examples) < MAX_EXAMPLES:
                decoded.examples.append((decoded.lines, str(error)))


def latest_records(entries: Iterable[bytes]) -> Iterator[Pair]:
    """Each entity's key and record, from sorted entries. Of repeats, the last in the input wins."""
    key, latest = b"", b""
    for entry in entries:
        if key and not entry.startswith(key):
            yield key, latest[KEY_BYTES + _ORDER_BYTES :]
        key, latest = entry[:KEY_BYTES], entry
    if key:
        yield key, latest[KEY_BYTES + _ORDER_BYTES :]
